# What a chunk changes outside the page's own objects, where it cannot be saved: in a package, or in R's settings.

# Compiled code in these has a generator or an interpreter of its own, whose state R cannot see.
opaque <- c("dqrng", "h2o", "JuliaCall", "randtoolbox", "RcppZiggurat", "reticulate", "rJava", "rlecuyer", "torch", "V8")
# These packages and names only remember what has been worked out, drawn or warned of, or are saved in another way.
remembering <- c("cli", "compiler", "evaluate", "grid", "lifecycle", "methods", "pillar", "rlang")
incidental <- c(
  ".__NAMESPACE__.", ".AllMTable", ".SigLength", ".Options", ".Last.value", ".Traceback", "last.warning", ".Device", ".Devices",
  ".Dyn.libs", ".last_plot", "descent_cache"
)

settings <- new.env(parent = emptyenv())
read_settings <- function() list2env(envir = settings, list(
  `the working folder` = getwd(), `an environment variable` = Sys.getenv(), `the locale` = Sys.getlocale(),
  `the palette` = grDevices::palette(), `a connection` = getAllConnections(), `the search path` = search(),
  `a temporary file` = file_stamps(tempdir()), `a graphics device` = grDevices::dev.list(),
  `compiled code` = setdiff(names(getLoadedDLLs()), c("cairo", "internet", "lapack"))
))

# Each environment that a package can reach, and `settings`, by its address, with what it held when it was last read.
places <- new.env()
contents_of <- function(env) {
  names <- setdiff(names(env), incidental)
  names <- names[!vapply(names, bindingIsActive, NA, env)]
  # A promise may fail when it is forced.
  tryCatch(suppressWarnings(mget(names, env)), error = function(error) {
    sapply(names, function(name) tryCatch(suppressWarnings(env[[name]]), error = function(error) NULL), simplify = FALSE)
  })
}
# A package may hold a function of the page's, of this script's or of evaluate's, whose variables are none of its state.
environments_in <- function(x) switch(typeof(x),
  environment = list(x),
  closure = if (!environmentName(topenv(environment(x))) %in% c("R_GlobalEnv", "evaluate")) list(environment(x)),
  list = unlist(lapply(unclass(x), environments_in), FALSE, FALSE)
)
read_place <- function(env, package) {
  contents <- contents_of(env)
  places[[format.default(env)]] <- list(env = env, package = package, size = length(names(env)), contents = contents)
  for (inner in unique(c(environments_in(contents), if (!isNamespace(env)) parent.env(env)))) {
    is_top <- identical(inner, emptyenv()) || identical(topenv(inner, emptyenv()), inner)
    if (!is_top && is.null(places[[format.default(inner)]])) read_place(inner, package)
  }
  contents
}
is_as_read <- function(place) {
  length(names(place$env)) == place$size &&
    identical(mget(as.character(names(place$contents)), place$env, ifnotfound = list(NULL)), place$contents)
}
# Each binding that has changed since the last look, with what it held then.
look <- function() {
  read_settings()
  stale <- Filter(function(place) !tryCatch(is_as_read(place), error = function(error) FALSE), as.list(places))
  changes <- lapply(stale, function(place) {
    now <- read_place(place$env, place$package)
    is_changed <- function(name) !identical(now[[name]], place$contents[[name]])
    lapply(Filter(is_changed, union(names(now), names(place$contents))), function(name) {
      list(env = place$env, name = name, package = place$package, was = place$contents[[name]])
    })
  })
  unlist(changes, FALSE, FALSE)
}
# Takes the session as it is now for the start. To read one package may load another.
look_afresh <- function() {
  repeat {
    loaded <- loadedNamespaces()
    is_new <- function(name) is.null(places[[format.default(asNamespace(name))]])
    for (name in Filter(is_new, setdiff(loaded, remembering))) read_place(asNamespace(name), name)
    look()
    if (all(loadedNamespaces() %in% loaded)) return(invisible())
  }
}

# While a chunk is watched, a call that loads or attaches a package is handed, unevaluated, to `watcher$around`.
watcher <- new.env()
watch_loading <- function(name) {
  native <- get(name, baseenv())
  watched <- function(package, ...) {
    is_loaded <- name == "loadNamespace" && isNamespaceLoaded(as.character(package)[[1]])
    if (is_loaded || is.null(watcher$around)) native(package, ...) else watcher$around(native(package, ...))
  }
  unlockBinding(name, baseenv())
  assign(name, watched, baseenv())
  lockBinding(name, baseenv())
}

# Gives what `run` returns, and what it has changed. What a package does as it loads does not count, since it does that again.
watching_session <- function(run) {
  if (length(places) == 0) {
    for (name in c("loadNamespace", "attachNamespace")) watch_loading(name)
    read_place(read_settings(), NULL)
  }
  look_afresh()
  changes <- list()
  is_loading <- FALSE
  watcher$around <- function(loading) {
    if (is_loading) return(loading)
    is_loading <<- TRUE
    on.exit({
      look_afresh()
      is_loading <<- FALSE
    })
    changes <<- c(changes, look())
    loading
  }
  value <- tryCatch(run(), finally = watcher$around <- NULL)
  changes <- c(changes, look())
  # What it has put back as it first was does not count either.
  first <- changes[!duplicated(vapply(changes, function(one) paste(format.default(one$env), one$name), ""))]
  lasting <- Filter(function(one) !identical(one$env[[one$name]], one$was), first)
  named <- vapply(lasting, function(one) if (is.null(one$package)) one$name else paste("the state of", one$package), "")
  list(value = value, changes = unique(c(named, sprintf("the state of %s", intersect(opaque, loadedNamespaces())))))
}
