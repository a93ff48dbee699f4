"""Files on disk: safe writes, autosave, recent boards, settings and bundled assets."""
