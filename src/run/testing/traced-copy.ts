import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuiltClass } from '../../build/build-types.ts';
import { emitBytecode } from '../../emit/bytecode/emit.ts';
import type { Plan, Prepared } from '../prepare.ts';
import { ProjectClasses } from '../project-classes.ts';

/**
 * The same classes, as bytecode that is compiled for tracing. Each is compiled when it is first asked for, so tracing one
 * failed scenario costs no build of the project.
 */
export function tracedCopyOf({
  classes: { project, build },
  folder,
}: Prepared<Plan>): Pick<Prepared<Plan>, 'classes' | 'own'> {
  const classes = new ProjectClasses(project, build, true);
  const files = new Map<string, string>();
  const compile = (name: string): string => {
    const [file, program] = [join(folder, `traced-${files.size}.json`), classes.program(name)];
    if (program) writeFileSync(file, emitBytecode(program));
    return file;
  };
  return {
    classes,
    own: (built): BuiltClass => ({ ...built, bytecodeFile: files.getOrInsertComputed(built.name, compile) }),
  };
}
