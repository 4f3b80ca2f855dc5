<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/equations">
    <file>equations-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
