//! How a project's solver is run: its memory, its constants and the files that it writes.
