import './styles/base.css';
import './styles/layout.css';
import './styles/panels.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { followTheme } from './state/colour-scheme.ts';
import { followRenames } from './state/follow-rename.ts';
import { followWorld, IS_LIVE } from './state/live.ts';
import { followMaterials } from './state/preview.ts';
import { followTrace } from './state/replay.ts';
import { followSaves, IS_SERVED } from './state/resources.ts';
import { followHistory } from './state/state.ts';

followTheme();
followHistory();
followTrace();
followMaterials();
if (IS_SERVED) {
  followSaves();
  followRenames();
  if (IS_LIVE) followWorld();
}

const root = document.createElement('div');
root.className = 'app';
document.body.append(root);
render(<App />, root);
