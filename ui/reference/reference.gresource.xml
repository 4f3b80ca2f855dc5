<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/reference">
    <file>reference-window.ui</file>
    <file>style.css</file>
    <file>language.md</file>
  </gresource>
</gresources>
