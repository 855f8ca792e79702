"""`python -m carom` is the `carom` command."""

from ._command import main

main()
