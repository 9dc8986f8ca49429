/**
 * Keeps V8's top tier from compiling until the result is disposed of. In a build of a few seconds it takes a fifth of
 * all CPU time, once for each thread, and the build is over before its code has paid that back.
 *
 * V8 refuses code that was cached under other flags. So call this once every thread has loaded the compiler, and end it
 * before more code is loaded. It affects the whole process.
 */
export function pauseTopTier(): Disposable {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-turbofan');
  return { [Symbol.dispose]: (): void => setFlagsFromString('--turbofan') };
}
