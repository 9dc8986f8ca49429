#!/usr/bin/env node
require('./load-chunk.js')('./cli.js');
