<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/teach">
    <file>lesson-bar.ui</file>
    <file>playback-bar.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
