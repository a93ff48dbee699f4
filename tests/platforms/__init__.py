"""Real windows on other systems. `.ci/windows` and `.ci/wayland` set those up and run these."""
