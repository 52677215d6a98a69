"""Runs a page's code in its Jupyter kernel. The folder that is its argument holds program.json. There it writes
result.json, as result.ts describes it, or failure.json."""
import ast
import base64
import json
import os
import re
import shutil
import sys

FOLDER = sys.argv[1]
with open(os.path.join(FOLDER, "program.json"), encoding="utf-8") as file:
    PROGRAM = json.load(file)

INSTALL = {
    "python": "python3 -m pip install ipykernel",
    "r": "Rscript -e 'install.packages(\"IRkernel\"); IRkernel::installspec()'",
    "julia": "julia -e 'using Pkg; Pkg.add(\"IJulia\")'",
    "bash": "python3 -m pip install bash_kernel && python3 -m bash_kernel.install",
    "octave": "python3 -m pip install octave_kernel",
    "stata": "python3 -m pip install nbstata && python3 -m nbstata.install",
}
PICTURES = {"image/svg+xml": "svg", "image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}
COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
CELL_FILE = re.compile(r"\S*ipykernel_\d+[/\\]\d+\.py")
# What a plotting call returns, which says nothing to a reader.
PLOT_HANDLE = re.compile(r"[\[({]*(array\(\[+)?(<(matplotlib|seaborn|mpl_toolkits|Axes|Figure|BarContainer|ErrorbarContainer|ggplot)|Text\()")
# Matplotlib is not imported for a page that draws nothing.
PYTHON_SETTINGS = """
get_ipython().config.InlineBackend.figure_formats = {{{format!r}}}
get_ipython().config.InlineBackend.rc = {{"figure.figsize": {size!r}, "svg.hashsalt": "recount"}}
"""


def write_json(name, value):
    with open(os.path.join(FOLDER, name), "w", encoding="utf-8") as file:
        json.dump(value, file)


class Failure(Exception):
    def __init__(self, cause, **details):
        self.details = {"cause": cause, **details}


def import_jupyter():
    """Jupyter is often installed for another Python than the first on the PATH."""
    try:
        import jupyter_client
        return jupyter_client
    except ImportError:
        launcher = shutil.which("jupyter")
        if launcher and len(sys.argv) == 2:
            with open(launcher, "rb") as file:
                first = file.readline().decode(errors="replace")
            if first.startswith("#!") and "python" in first:
                python = first[2:].split()
                os.execv(python[0], [*python, *sys.argv, "again"])
        raise Failure("Its code needs Jupyter.", remedy="Install it with: " + INSTALL["python"])


def choose_kernel(jupyter, warnings):
    wanted, language = PROGRAM.get("kernel"), PROGRAM["language"]
    specs = jupyter.kernelspec.KernelSpecManager().get_all_specs()
    if wanted and wanted.lower() in specs:
        return wanted.lower()
    names = [name for name, found in specs.items() if found["spec"]["language"].lower() == language]
    if not names:
        remedy = "Install one with: " + INSTALL[language] if language in INSTALL else "See those that are installed with: jupyter kernelspec list"
        raise Failure("Jupyter has no kernel for {}.".format(language), remedy=remedy)
    name = min(names, key=lambda name: (name != "python3", name))
    if wanted:
        warnings.append("Jupyter has no kernel {}, so the code ran in {}.".format(wanted, name))
    return name


class Session:
    def __init__(self, manager):
        self.manager = manager
        self.client = manager.blocking_client()
        self.client.start_channels()
        self.client.wait_for_ready(timeout=120)

    def run(self, code):
        """Gives the messages that a notebook would keep, each as its type and content."""
        from queue import Empty

        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        messages, clears = [], False
        while True:
            try:
                message = self.client.get_iopub_msg(timeout=1)
            except Empty:
                if self.manager.is_alive():
                    continue
                raise Failure("The kernel died, perhaps for want of memory.")
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind == "status" and content["execution_state"] == "idle":
                return messages
            if kind == "clear_output":
                messages, clears = (messages, True) if content["wait"] else ([], False)
            elif kind == "update_display_data":
                messages = [(own, content if old.get("transient") == content["transient"] else old) for own, old in messages]
            elif kind in ("stream", "display_data", "execute_result", "error"):
                messages, clears = [*([] if clears else messages), (kind, content)], False


def failure_in(cell, error):
    traceback = COLOURS.sub("", "\n".join(error["traceback"]))
    line = re.search(r"(?:In ?\[\d+\], line |\", line |^-*> *)(\d+)", traceback, re.M)
    missing = re.match(r"No module named '(\w+)", error["evalue"])
    details = {"line": int(line[1])} if line else {}
    if missing:
        details["remedy"] = "Install it, as a rule with: python3 -m pip install " + missing[1]
    cause = "{}: {}".format(error["ename"], re.sub(r" \(\d+\.py, line \d+\)$", "", error["evalue"]))
    return Failure(cause, cell=cell["id"], **details)


def save(name, content):
    path = PROGRAM["figures"] + re.sub(r"[^\w.-]", "-", name)
    os.makedirs(PROGRAM["figures"], exist_ok=True)
    with open(path, "wb") as file:
        file.write(content)
    return path


def from_display(content, name):
    """Of the forms in which a kernel offers a thing, the one that suits every format best."""
    data = content["data"]
    html, plain = data.get("text/html", ""), data.get("text/plain", "")
    if "<script" in html and "<table" not in html:
        return {"type": "widget", "text": save(name + ".html", ('<!doctype html><meta charset="utf-8">' + html).encode())}
    if "<table" in html:
        return {"type": "html", "text": html}
    # IRkernel offers any value in every form, and only its plain one is as R prints it.
    is_printed = PROGRAM["language"] == "r" and plain
    for mime, kind in () if is_printed else (("text/markdown", "markdown"), ("text/latex", "latex")):
        if mime in data:
            return {"type": kind, "text": data[mime]}
    for mime, extension in PICTURES.items():
        if mime in data:
            picture = data[mime].encode() if extension == "svg" else base64.b64decode(data[mime])
            size = {key: value for key, value in content["metadata"].get(mime, {}).items() if key == "width"}
            return {"type": "image", "text": save(name + "." + extension, picture), **size}
    if html and not is_printed:
        return {"type": "html", "text": html}
    live = [mime for mime in data if mime.startswith("application/") and mime != "application/json"]
    if live:
        return {"type": "live", "text": live[0]}
    return None if PLOT_HANDLE.match(plain) or not plain else {"type": "text", "text": COLOURS.sub("", plain)}


def outputs_of(messages, options, name):
    outputs = []
    for kind, content in messages:
        if kind == "stream":
            if content["name"] == "stderr" and options.get("warning") is False:
                continue
            form = "markdown" if options.get("output") == "asis" and content["name"] == "stdout" else "text"
            if not outputs or outputs[-1]["type"] != form:
                outputs.append({"type": form, "text": ""})
            # A progress bar writes over its line.
            outputs[-1]["text"] = re.sub(r"[^\n]*\r(?!\n|$)", "", outputs[-1]["text"] + CELL_FILE.sub("cell", COLOURS.sub("", content["text"])))
        elif kind == "error":
            outputs.append({"type": "text", "text": "{ename}: {evalue}\n".format(**content)})
        else:
            count = 1 + sum(output["type"] in ("image", "widget") for output in outputs)
            outputs.extend(filter(None, [from_display(content, "{}-output-{}".format(name, count))]))
    return outputs


def value_of(messages):
    """As Markdown, in which plain text stays plain."""
    data = next((content["data"] for _, content in reversed(messages) if "data" in content), {})
    plain = re.sub(r"^np\.\w+\((.*)\)$", r"\1", data.get("text/plain", ""))
    is_text = re.fullmatch(r"(['\"]).*\1", plain, re.S)
    if not is_text and ("text/markdown" in data or "text/latex" in data):
        return data.get("text/markdown") or data["text/latex"]
    return re.sub(r"[\][`*_{}>#]", r"\\\g<0>", ast.literal_eval(plain) if is_text else plain)


def run_cells(session, result):
    shared = PROGRAM["chunkOptions"]
    if PROGRAM["language"] == "python":
        form = shared.get("fig-format") if shared.get("fig-format") in ("png", "jpeg", "retina") else "svg"
        session.run(PYTHON_SETTINGS.format(format=form, size=(shared["fig-width"], shared["fig-height"])))
    for cell in PROGRAM["cells"]:
        options = {**shared, **cell["options"], "engine": PROGRAM["language"]}
        is_inline = cell["type"] == "inline"
        try:
            messages = session.run(cell["code"]) if is_inline or options.get("eval") is not False else []
        except Failure as failure:
            raise Failure(failure.details["cause"], cell=cell["id"])
        errors = [content for kind, content in messages if kind == "error"]
        if errors and (is_inline or options.get("error") is not True):
            raise failure_in(cell, errors[0])
        if is_inline:
            result["values"][cell["id"]] = value_of(messages)
            continue
        name = str(options.get("label", "cell-{}".format(len(result["chunks"]) + 1)))
        code = [] if options.get("echo") is False else [{"type": "code", "text": cell["code"].strip("\n")}]
        shows = options.get("output") is not False and options.get("include") is not False
        outputs = code + (outputs_of(messages, options, name) if shows else [])
        result["chunks"][cell["id"]] = [] if options.get("include") is False else [{"options": options, "outputs": outputs}]


def main():
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    jupyter = import_jupyter()
    result = {"chunks": {}, "values": {}, "warnings": []}
    manager = jupyter.KernelManager(kernel_name=choose_kernel(jupyter, result["warnings"]))
    manager.connection_file = os.path.join(FOLDER, "connection.json")
    # IPython's history is a file that every run would read and change. Plotly's `colab` form is a whole web page.
    quiet = ["--HistoryManager.enabled=False"] if manager.ipykernel else []
    variables = {**os.environ, **PROGRAM["environment"], "SOURCE_DATE_EPOCH": "0", "PLOTLY_RENDERER": "colab"}
    manager.start_kernel(extra_arguments=quiet, env=variables, cwd=PROGRAM["folder"] or ".")
    try:
        run_cells(Session(manager), result)
    finally:
        # An orderly end lets the kernel report the packages that it loaded.
        manager.shutdown_kernel()
    write_json("result.json", result)


try:
    main()
except Failure as failure:
    write_json("failure.json", failure.details)
    sys.exit(1)
