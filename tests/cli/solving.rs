//! Solving a puzzle with the lab: prints, overflow, letters and recording.
