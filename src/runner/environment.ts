/** The variables that find an interpreter and its packages. Any other could change a result unseen. */
const INHERITED =
  /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TE?MP|(DY)?LD_LIBRARY_PATH|NODE_PATH|JAVA_HOME|VIRTUAL_ENV|PYTHON(PATH|HOME)|R_(HOME|LIBS\w*)|(CONDA|PYENV|RENV|JULIA)_\w+)$/i;

/** The environment of a host process, and so of the commands that it runs. */
export function hostEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return { ...Object.fromEntries(inherited), TZ: "UTC", LC_ALL: "C.UTF-8", PYTHONHASHSEED: "0" };
}
