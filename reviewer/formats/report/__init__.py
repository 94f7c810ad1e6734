"""The report. `content` says what it holds, as `blocks`; `html` and `pdf` draw those, and so does the window."""
