// Ordinary ways in which scripts use files. Each prints its answer, and has an edit that changes that answer.
// HERE stands for the script's own folder, and AWAY for a folder outside the project.

const data = { "data/a.csv": "x\n1\n" };
const more = { "data/b.csv": "x\n20\n" };
const changed = { "data/a.csv": "x\n3\n" };
const away = { files: { "AWAY/a.csv": "x\n1\n" }, edit: { "AWAY/a.csv": "x\n3\n" } };
const optional = { files: data, edit: { "skip.csv": "x\n7\n" } };
const globbed = { files: data, edit: more };
const read = { files: data, edit: changed };
const newest = {
  files: { ...data, ...more },
  times: { "data/a.csv": 2e9 / 2, "data/b.csv": 9e8 },
  edit: { "data/b.csv": "x\n20\n" },
};
const linked = {
  files: { "v1/a.csv": "x\n1\n", "v2/a.csv": "x\n1\n" },
  links: { latest: "v1" },
  relinks: { latest: "v2" },
};

export const R = {
  "read.csv": ['cat(read.csv("data/a.csv")$x)', read],
  "a path in a variable": ['root <- "HERE"; cat(read.csv(file.path(root, "data", "a.csv"))$x)', read],
  setwd: ['setwd("data"); cat(scan("a.csv", skip = 1, quiet = TRUE))', read],
  readr: ['cat(readr::read_csv("data/a.csv", show_col_types = FALSE)$x)', read],
  "file.exists": ['cat(if (file.exists("skip.csv")) read.csv("skip.csv")$x else 0)', optional],
  "a name that is put together": ['cat(sapply(paste0(c("sk", "sn"), "ip.csv"), file.exists))', optional],
  tryCatch: ['cat(tryCatch(read.csv("skip.csv")$x, warning = function(w) 0))', optional],
  fs: ['cat(fs::file_exists("skip.csv"))', optional],
  "dir.exists": ['cat(dir.exists("extra"))', { edit: { "extra/a.csv": "" } }],
  "list.files": ['cat(sum(sapply(list.files("data", full.names = TRUE), function(f) read.csv(f)$x)))', globbed],
  "a deep listing": [
    'cat(length(list.files(".", "csv$", recursive = TRUE)))',
    { files: data, edit: { "data/old/b.csv": "" } },
  ],
  "Sys.glob": ['cat(Sys.glob("data/*.csv"))', globbed],
  "file.mtime": ['f <- Sys.glob("data/*"); cat(f[which.max(file.mtime(f))])', newest],
  "a link": ['cat(basename(normalizePath("latest")), read.csv("latest/a.csv")$x)', linked],
  source: ['source("helper.R"); cat(k)', { files: { "helper.R": "k <- 1" }, edit: { "helper.R": "k <- 2" } }],
  ".Rprofile": [
    "cat(k)",
    { files: { ".Rprofile": 'source("AWAY/k.R")\n', "AWAY/k.R": "k <- 1" }, edit: { "AWAY/k.R": "k <- 2" } },
  ],
  "a file URL": ['cat(readLines("file://AWAY/a.csv"))', away],
  system: ['cat(system("cat data/a.csv", intern = TRUE))', read],
  callr: ['cat(callr::r(function() read.csv(paste0("AWAY/", "a", ".csv"))$x))', away],
  "a temporary file": ['f <- tempfile(); file.copy("data/a.csv", f); cat(readLines(f))', read],
  "a write to its input": [
    'd <- read.csv("HERE/data/a.csv") * 2; readr::write_csv(d, "HERE/data/a.csv"); cat(read.csv("data/a.csv")$x)',
    read,
  ],
  "a handled error": ['tryCatch(stop("no"), error = function(e) message(e)); cat(read.csv("data/a.csv")$x)', read],
};

export const PYTHON = {
  open: ['print(open("data/a.csv").read())', read],
  __file__: ['import pathlib; print((pathlib.Path(__file__).resolve().parent / "data/a.csv").read_text())', read],
  "os.path.exists": ['import os; print(os.path.exists("skip.csv"))', optional],
  "Path.is_file": ['import pathlib; print(pathlib.Path("sk" + "ip.csv").is_file())', optional],
  "os.access": ['import os; print(os.access("skip.csv", os.R_OK))', optional],
  except: ['try: print(open("skip.csv").read())\nexcept OSError: print(0)', optional],
  glob: ['import glob; print(sorted(glob.glob("data/*.csv")))', globbed],
  rglob: [
    'import pathlib; print(sorted(map(str, pathlib.Path().rglob("*.csv"))))',
    { files: data, edit: { "data/old/b.csv": "" } },
  ],
  "os.walk": ['import os; print(sorted(f for _, _, files in os.walk("data") for f in files))', globbed],
  getmtime: ['import glob, os; print(max(glob.glob("data/*"), key=os.path.getmtime))', newest],
  "a link": ['import os; print(open("latest/a.csv").read(), os.readlink("latest"))', linked],
  "a package of its own": [
    "from lab.sub import k; print(k)",
    { files: { "lab/__init__.py": "", "lab/sub.py": "k = 1" }, edit: { "lab/sub.py": "k = 22" } },
  ],
  "an optional module": [
    "try: from local import k\nexcept ImportError: k = 0\nprint(k)",
    { edit: { "local.py": "k = 1" } },
  ],
  "sys.path": [
    'import sys; sys.path.append("src"); import k; print(k.K)',
    { files: { "src/k.py": "K = 1" }, edit: { "src/k.py": "K = 22" } },
  ],
  "a child with its own PYTHONPATH": [
    'import os, subprocess, sys; subprocess.run([sys.executable, "-B", "-c", "import k; print(k.K)"], env={**os.environ, "PYTHONPATH": "AWAY"})',
    { files: { "AWAY/k.py": "K = 1" }, edit: { "AWAY/k.py": "K = 22" } },
  ],
  "a path outside": ['import os; print(open(os.path.join("AWAY", "a.csv")).read())', away],
  SQLite: [
    'import sqlite3; c = sqlite3.connect("HERE/new.db"); c.execute("create table t(x)"); c.commit(); print(open("data/a.csv").read())',
    read,
  ],
  multiprocessing: [
    'import multiprocessing as mp, pathlib\ndef f(p): return pathlib.Path(p).read_text()\nif __name__ == "__main__":\n  with mp.Pool(1) as pool: print(pool.map(f, ["data/a.csv"]))',
    read,
  ],
};

export const SHELL = {
  cat: ["cat data/a.csv", read],
  "a redirection": ["wc -w < data/a.csv; tail -1 < data/a.csv", read],
  "cd to its own path": ['cd "HERE"; cat data/a.csv; rm data/a.csv; echo spoilt > data/b.csv', read],
  "test -f": ["if [ -f skip.csv ]; then cat skip.csv; fi; echo end", optional],
  "a name in a loop": [
    'for n in 1 2; do [ -e "wave$n.csv" ] && echo $n; done; echo end',
    { edit: { "wave2.csv": "" } },
  ],
  "a silenced error": ["cat skip.csv 2> /dev/null; echo end", optional],
  "an error that it goes on from": ["cat skip.csv; echo end", optional],
  "a glob": ["cat data/*.csv", globbed],
  "a glob with no match": ["for f in extra/*.txt; do echo $f; done", { edit: { "extra/a.txt": "" } }],
  find: ["find . -name '*.csv' | sort", { files: data, edit: { "data/old/b.csv": "" } }],
  "ls -t": ["ls -t data", newest],
  "a link": ["cat latest/a.csv; readlink latest", linked],
  "sed -i": ["sed -i s/x/y/ data/a.csv; cat data/a.csv", read],
  "a path outside": ["cat AWAY/a.csv", away],
  "a folder outside": ["DATA=AWAY; cat $DATA/*.csv", away],
  "a script that it sources": [
    ". ./settings.sh; echo $K",
    { files: { "settings.sh": "K=1" }, edit: { "settings.sh": "K=2" } },
  ],
  PYTHONPATH: [
    "PYTHONPATH=AWAY/lib python3 -B -c 'import k.inner as m; print(m.K)'",
    {
      files: { "AWAY/lib/k/__init__.py": "", "AWAY/lib/k/inner.py": "K = 1" },
      edit: { "AWAY/lib/k/inner.py": "K = 22" },
    },
  ],
  make: ["make -s", { files: { ...data, Makefile: "all:\n\tcat $(wildcard data/*.csv)\n" }, edit: more }],
};
