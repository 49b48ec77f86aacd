"""Plays the Windows build, under Wine, against the Linux one."""
