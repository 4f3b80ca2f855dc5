<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/teach">
    <file>equations-view.ui</file>
    <file>lesson-bar.ui</file>
    <file>playback-bar.ui</file>
    <file>reference-window.ui</file>
    <file>style.css</file>
    <file>language.md</file>
  </gresource>
</gresources>
