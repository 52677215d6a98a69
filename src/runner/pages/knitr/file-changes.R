# What a cached chunk does to the project's copy, whichever program does it.

# The size and times of each file below a folder. This is not the page's own looking, so it must leave no footprint:
# the call that the tracer puts first in a function is dropped, and each folder gets its access time back.
file_stamps <- function(root = Sys.getenv("RECOUNT_COPY")) {
  untraced <- function(traced) `body<-`(traced, value = body(traced)[[3]])
  info <- function(paths) untraced(file.info)(paths, extra_cols = FALSE)
  visit <- function(folder) {
    accessed <- info(folder)$atime
    paths <- untraced(list.files)(folder, all.files = TRUE, full.names = TRUE, no.. = TRUE)
    Sys.setFileTime(folder, accessed)
    paths <- paths[!nzchar(Sys.readlink(paths)) & !grepl("/(\\.git|node_modules|renv/library|site-packages)$", paths)]
    found <- info(paths)
    stamps <- ifelse(found$isdir, "folder", paste(found$size, as.numeric(found$mtime), as.numeric(found$ctime)))
    c(stats::setNames(stamps, substring(paths, nchar(root) + 1)), unlist(lapply(paths[found$isdir], visit)))
  }
  visit(root)
}
in_copy <- function(path) paste0(Sys.getenv("RECOUNT_COPY"), path)

# A new folder has NULL for its bytes.
file_changes <- function(before) {
  now <- file_stamps()
  written <- names(now)[is.na(before[names(now)]) | now != before[names(now)]]
  bytes_of <- function(path) if (now[[path]] != "folder") readBin(in_copy(path), "raw", file.size(in_copy(path)))
  list(written = sapply(written, bytes_of, simplify = FALSE), removed = setdiff(names(before), names(now)))
}
redo_file_changes <- function(changes) {
  for (path in changes$removed) unlink(in_copy(path), recursive = TRUE)
  for (path in names(changes$written)) {
    bytes <- changes$written[[path]]
    if (is.null(bytes)) dir.create(in_copy(path), FALSE) else writeBin(bytes, in_copy(path))
  }
}
