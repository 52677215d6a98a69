"""Python imports this as it starts, because PYTHONPATH leads here. It reports what the task loads, reads and looks for,
in the lines that trace.ts describes. Where the project's own path does not show the copy, it guards the originals."""
import _imp
import atexit
import genericpath
import os
import site
import sys

TRACE, PROJECT, COPY = (os.path.realpath(os.environ["RECOUNT_" + name]) for name in ("TRACE", "PROJECT", "COPY"))
SCRATCH = os.path.dirname(TRACE)
HERE = os.path.dirname(__file__)
STANDARD_LIBRARY = os.path.dirname(os.__file__)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# These look a file up before they open it, and never go on without it.
READERS = {"pandas", "numpy", "scipy", "matplotlib", "openpyxl", "pyarrow", "PIL", "IPython"}
trace = os.open(TRACE, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
seen = set()


def note(*fields):
    if fields not in seen:
        seen.add(fields)
        os.write(trace, os.fsencode("\t".join(fields) + "\n"))


def is_within(path, folder):
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def is_installed(path):
    return "site-packages" in path or "dist-packages" in path


def is_standard(path):
    """The interpreter's own files are covered by its version."""
    return is_within(path, STANDARD_LIBRARY) and not is_installed(path)


def is_original(real):
    return COPY != PROJECT and is_within(real, PROJECT) and not is_within(real, SCRATCH)


def absolute(path):
    return os.path.abspath(os.fsdecode(path))


def on_read(path):
    folder, name = os.path.split(path)
    if os.path.basename(folder) == "__pycache__":
        path = os.path.join(os.path.dirname(folder), name.split(".")[0] + ".py")
    # Looking for plug-ins reads the metadata of every package, loaded or not.
    if not is_standard(path) and not folder.endswith((".dist-info", ".egg-info")):
        note("read", path)


def on_write(path):
    if "__pycache__" in path or not is_original(os.path.realpath(path)):
        return note("write", path)
    note("refused", path)
    raise PermissionError("recount does not let a script write to " + path)


def on_crash(error):
    """Names the last line of the task's own that ran."""
    places = [(getattr(error, "filename", None), error.lineno)] if isinstance(error, SyntaxError) else []
    step = error.__traceback__
    while step:
        places.insert(isinstance(error, SyntaxError), (step.tb_frame.f_code.co_filename, step.tb_lineno))
        step = step.tb_next
    own = [(absolute(name), line) for name, line in places if name and not name.startswith("<")]
    file, line = next((place for place in own if is_within(place[0], COPY) and not is_installed(place[0])), ("", 0))
    note("crashed", file, " ".join("{}: {}".format(type(error).__name__, error)[:2000].split()), str(line))


def keep_tracing(variables):
    """A script may give another Python a PYTHONPATH of its own."""
    path = variables.get("PYTHONPATH")
    if path is not None and HERE not in path.split(os.pathsep):
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, [HERE, path]))
        variables.update(RECOUNT_TRACE=TRACE, RECOUNT_PROJECT=PROJECT, RECOUNT_COPY=COPY)


def on_event(event, args):
    if event == "open":
        if not isinstance(args[0], int):
            (on_write if args[2] & WRITING else on_read)(absolute(args[0]))
    elif event == "exec":
        name = getattr(args[0], "co_filename", "<string>")
        if not name.startswith("<") and not is_installed(name) and not is_standard(absolute(name)):
            note("ran", absolute(name))
            # A compiled module beside it would be taken first.
            for suffix in _imp.extension_suffixes():
                note("shadow", os.path.splitext(absolute(name))[0] + suffix, "Python module " + os.path.basename(name))
    elif event == "import":
        if args[1]:
            on_read(absolute(args[1]))
    elif event in ("os.listdir", "os.scandir"):
        caller = sys._getframe(1).f_code.co_filename
        is_import = any(finder in caller for finder in ("importlib", "pkg_resources", "pkgutil", __file__))
        if not isinstance(args[0], int):
            path = absolute(args[0] or ".")
            if not is_installed(path) and not is_standard(path):
                note("search" if is_import else "list", path)
    elif event in ("os.remove", "os.truncate", "shutil.rmtree"):
        # With a folder's descriptor, the name is no path. Only shutil.rmtree does that, which has been seen.
        if not isinstance(args[0], int) and (event != "os.remove" or args[1] in (None, -1)):
            on_write(absolute(args[0]))
    elif event == "os.rename":
        on_write(absolute(args[0]))
        on_write(absolute(args[1]))
    elif event == "sqlite3.connect":
        name = os.fsdecode(args[0])
        on_read(absolute(name[len("file:") :].split("?")[0] if name.startswith("file:") else name))
    elif event in ("subprocess.Popen", "os.system"):
        keep_tracing(args[3] if event == "subprocess.Popen" and args[3] is not None else os.environ)
    elif event == "sys.excepthook":
        on_crash(args[2])


def change_folder(path, native=os.chdir):
    """A script that goes to its project's folder is led to the copy."""
    if not isinstance(path, int):
        note("look", absolute(path), "")
        real = os.path.realpath(os.fsdecode(path))
        if is_original(real) and os.path.isdir(real):
            path = COPY + real[len(PROJECT) :]
            os.makedirs(path, exist_ok=True)
    native(path)


class WatchedLookUp:
    """Stands for a function such as os.stat, which raises no event, to see the task ask whether a file exists. It is an
    object because older pathlib keeps os.stat in a class, where a function would become a method."""

    def __init__(self, native):
        self.native = native
        self.__name__ = native.__name__

    def __call__(self, path, *args, **options):
        if isinstance(path, (str, bytes, os.PathLike)) and options.get("dir_fd") is None:
            on_look_up(absolute(path), sys._getframe(1))
        return self.native(path, *args, **options)

    def __reduce__(self):
        return getattr, (os, self.__name__)


def on_look_up(path, frame):
    while frame and (is_standard(frame.f_code.co_filename) or frame.f_code.co_filename.startswith("<frozen")):
        # Path.glob finds nothing in a missing folder without ever trying to list it.
        if frame.f_code.co_name == "select_from" and not is_installed(path):
            return note("list", path)
        frame = frame.f_back
    caller = frame.f_code.co_filename if frame else __file__
    if caller != __file__ and not is_installed(path) and not is_standard(path):
        package = str(frame.f_globals.get("__name__")).split(".")[0] if is_installed(caller) else ""
        note("look" if package in READERS else "test", path, package)


def search_path():
    folders = [absolute(entry) for entry in sys.path]
    return ([site.USER_SITE] if site.ENABLE_USER_SITE and site.USER_SITE not in folders else []) + folders


def note_shadows(name, folders):
    for folder in folders:
        for ending in ("", ".py"):
            if not is_standard(folder):
                note("shadow", os.path.join(folder, name + ending), "Python package " + name)


class MissingModules:
    """Is asked last, and so only for a module that nothing else has found."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        note_shadows(name.rpartition(".")[2], [absolute(folder) for folder in path] if path else search_path())


def note_packages():
    folders = search_path()
    for name, module in list(sys.modules.items()):
        fields = getattr(module, "__dict__", {})
        file = fields.get("__file__")
        if "." in name or name in ("__main__", __name__) or not isinstance(file, str) or is_standard(file):
            continue
        home = os.path.dirname(os.path.dirname(file) if "__path__" in fields else file)
        # A copy that is later installed earlier on the path would take this one's place.
        note_shadows(name, folders[: folders.index(home) if home in folders else None])
        if (is_installed(file) or not is_within(absolute(file), COPY)) and not name.startswith("_"):
            note("version", name, version_of(name, fields, home))


def version_of(name, fields, home):
    if isinstance(fields.get("__version__"), str):
        return fields["__version__"]
    records = [entry for entry in entries_in(home) if entry.lower().startswith(name.lower() + "-")]
    return os.path.splitext(records[0])[0].split("-")[1] if records else ""


def entries_in(folder):
    return os.listdir(folder) if os.path.isdir(folder) else []


def start():
    note("interpreter", "Python", sys.version.split()[0])
    for path in (sys.executable, os.__file__, os.path.join(sys.prefix, "pyvenv.cfg")):
        note("part", path, "Python")
    # These lead to editable installs, and were read before this module.
    for folder in filter(is_installed, sys.path):
        for name in entries_in(folder):
            if name.endswith(".pth") or (name.startswith("__editable__") and name.endswith(".py")):
                note("part", os.path.join(folder, name), "Python's " + name)
                note_editable(os.path.join(folder, name))
    os.chdir = change_folder
    for name in ("stat", "lstat", "access"):
        watched = WatchedLookUp(getattr(os, name))
        setattr(os, name, watched)
        for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
            if watched.native in supported:
                supported.add(watched)
    # On Windows these two are built in, and would not call os.stat.
    os.path.exists, os.path.isfile = genericpath.exists, genericpath.isfile
    atexit.register(note_packages)
    sys.addaudithook(on_event)

    # This module hides the installation's own of the same name, which must still run.
    sys.path.remove(HERE)
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        pass
    sys.modules[__name__] = this
    sys.meta_path.append(MissingModules)


def note_editable(file):
    """Python passes over a folder that a .pth file names if it is missing, as it may be from the copy."""
    if file.endswith(".pth"):
        with open(file, errors="replace") as lines:
            for folder in filter(os.path.isabs, map(str.strip, lines)):
                note("look", folder, "site")


start()
