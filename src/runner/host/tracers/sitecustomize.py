"""Python imports this as it starts, because PYTHONPATH leads here. It reports what the task loads and reads from
outside its scratch folder, in the lines that trace.ts describes, and keeps the task from writing to the project."""
import atexit
import genericpath
import os
import site
import sys

SCRATCH, PROJECT, COPY = (os.path.realpath(os.environ["RECOUNT_" + name]) for name in ("SCRATCH", "PROJECT", "COPY"))
STANDARD_LIBRARY = os.path.dirname(os.__file__)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
trace = os.open(os.environ["RECOUNT_TRACE"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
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
    real = os.path.realpath(path)
    if is_within(real, SCRATCH) or "__pycache__" in path:
        return
    if not is_within(real, PROJECT):
        return note("write", path)
    note("refused", path)
    raise PermissionError("recount does not let a script write to " + path)


def on_event(event, args):
    if event == "open":
        if not isinstance(args[0], int):
            (on_write if args[2] & WRITING else on_read)(absolute(args[0]))
    elif event == "exec":
        name = getattr(args[0], "co_filename", "<string>")
        if not name.startswith("<") and not is_installed(name) and not is_standard(absolute(name)):
            note("ran", absolute(name))
    elif event == "import":
        if args[1]:
            on_read(absolute(args[1]))
    elif event in ("os.listdir", "os.scandir"):
        caller = sys._getframe(1).f_code.co_filename
        is_import = any(finder in caller for finder in ("importlib", "pkg_resources", "pkgutil"))
        if not isinstance(args[0], int):
            path = absolute(args[0] or ".")
            if not is_installed(path) and not is_standard(path):
                note("search" if is_import else "list", path)
    elif event in ("os.remove", "os.truncate", "shutil.rmtree"):
        if not isinstance(args[0], int):
            on_write(absolute(args[0]))
    elif event == "os.rename":
        on_write(absolute(args[0]))
        on_write(absolute(args[1]))
    elif event == "sqlite3.connect":
        on_read(absolute(args[0]))


def change_folder(path, native=os.chdir):
    """A script that goes to its project's folder is led to the copy."""
    real = "" if isinstance(path, int) else os.path.realpath(os.fsdecode(path))
    if is_within(real, PROJECT) and not is_within(real, SCRATCH) and os.path.isdir(real):
        path = COPY + real[len(PROJECT):]
        os.makedirs(path, exist_ok=True)
    native(path)


class WatchedStat:
    """Stands for os.stat, which raises no event, to see the task ask whether a file exists. It is an object because
    older pathlib keeps os.stat in a class, where a function would become a method."""

    native = os.stat
    __name__ = "stat"

    def __call__(self, path, **options):
        if not isinstance(path, int) and options.get("dir_fd") is None:
            on_look_up(absolute(path), sys._getframe(1))
        return self.native(path, **options)


def on_look_up(path, frame):
    while frame and (is_standard(frame.f_code.co_filename) or frame.f_code.co_filename.startswith("<frozen")):
        # Path.glob finds nothing in a missing folder without ever trying to list it.
        if frame.f_code.co_name == "select_from" and is_within(path, SCRATCH):
            return note("list", path)
        frame = frame.f_back
    caller = frame.f_code.co_filename if frame else __file__
    if caller != __file__ and not is_installed(caller) and not is_within(path, SCRATCH):
        on_read(path)


def note_packages():
    search_path = [absolute(entry) for entry in sys.path]
    if site.ENABLE_USER_SITE and site.USER_SITE not in search_path:
        search_path.insert(0, site.USER_SITE)
    for name, module in list(sys.modules.items()):
        fields = getattr(module, "__dict__", {})
        file = fields.get("__file__")
        if "." in name or name in ("__main__", __name__) or not isinstance(file, str) or is_standard(file):
            continue
        home = os.path.dirname(os.path.dirname(file) if "__path__" in fields else file)
        # A copy that is later installed earlier on the path would take this one's place.
        for earlier in search_path[: search_path.index(home) if home in search_path else None]:
            for ending in ("", ".py"):
                note("shadow", os.path.join(earlier, name + ending), "Python package " + name)
        if not is_within(os.path.realpath(file), SCRATCH) and not name.startswith("_"):
            note("version", name, version_of(name, fields, home))


def version_of(name, fields, home):
    if isinstance(fields.get("__version__"), str):
        return fields["__version__"]
    records = [entry for entry in list_quietly(home) if entry.lower().startswith(name.lower() + "-")]
    return os.path.splitext(records[0])[0].split("-")[1] if records else ""


def list_quietly(folder):
    seen.add(("list", folder))
    return os.listdir(folder) if os.path.isdir(folder) else []


def start():
    note("interpreter", "Python", sys.version.split()[0])
    for path in (sys.executable, os.__file__, os.path.join(sys.prefix, "pyvenv.cfg")):
        note("part", path, "Python")
    # These lead to editable installs, and were read before this module.
    for folder in filter(is_installed, sys.path):
        for name in list_quietly(folder):
            if name.endswith(".pth") or (name.startswith("__editable__") and name.endswith(".py")):
                note("part", os.path.join(folder, name), "Python's " + name)
    os.chdir = change_folder
    os.stat = WatchedStat()
    # On Windows these two are built in, and would not call os.stat.
    os.path.exists, os.path.isfile = genericpath.exists, genericpath.isfile
    for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if WatchedStat.native in supported:
            supported.add(os.stat)
    atexit.register(note_packages)
    sys.addaudithook(on_event)

    # This module hides the installation's own of the same name, which must still run.
    sys.path.remove(os.path.dirname(__file__))
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        pass
    sys.modules[__name__] = this


start()
