/**
 * The variables that find an interpreter and its packages, or say which part of the machine is ours. Any other could
 * change a result unseen.
 */
const INHERITED = new RegExp(
  `^(${[
    "PATH|HOME|USER|LOGNAME|TMPDIR|XDG_(CONFIG|DATA|CACHE)_HOME|(DY)?LD_LIBRARY_PATH|NODE_PATH|JAVA_HOME",
    "RECOUNT_ISOLATION",
    "VIRTUAL_ENV|PYTHON(PATH|HOME|USERBASE|NOUSERSITE|UTF8)|RETICULATE_PYTHON|(CONDA|PYENV|RENV|JULIA)_\\w+",
    "R_(HOME|USER|LIBS\\w*|PROFILE_USER|ENVIRON_USER)",
    // Without these, a job would take the GPUs and cores of others on its node.
    "(CUDA|ROCR|HIP)_VISIBLE_DEVICES|CUDA_DEVICE_ORDER|CUDA_MPS_\\w+|GPU_DEVICE_ORDINAL|ZE_AFFINITY_MASK",
    "SLURM_(CPUS_(PER_TASK|ON_NODE)|JOB_(CPUS_PER_NODE|GPUS)|GPUS\\w*|MEM_PER_(CPU|GPU|NODE))",
    // Windows
    "PATHEXT|COMSPEC|SYSTEM(ROOT|DRIVE)|WINDIR|TE?MP|USER(PROFILE|NAME)|HOME(DRIVE|PATH)|(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*)",
  ].join("|")})$`,
  "i",
);

/** What comes nearest to the locale C.UTF-8, which Windows lacks and not every macOS has. */
const LOCALES: Record<string, NodeJS.ProcessEnv> = {
  darwin: { LANG: "C", LC_CTYPE: "en_US.UTF-8" },
  // R takes UTF-8 by itself there, unless it is told a locale that does not exist.
  win32: { LC_COLLATE: "C", LC_TIME: "C", LC_MONETARY: "C" },
};

/** The environment of a host process, and so of the commands that it runs. */
export function hostEnvironment(
  env: NodeJS.ProcessEnv = process.env,
  platform: string = process.platform,
): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => INHERITED.test(name));
  return {
    // Python on Windows would otherwise read and print in the system's code page.
    PYTHONUTF8: "1",
    ...Object.fromEntries(inherited),
    ...(LOCALES[platform] ?? { LC_ALL: "C.UTF-8" }),
    TZ: "UTC",
    PYTHONHASHSEED: "0",
    // Otherwise an editable install in the project would gain files.
    PYTHONDONTWRITEBYTECODE: "1",
  };
}
