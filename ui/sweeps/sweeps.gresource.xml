<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/sweeps">
    <file>orbit-form.ui</file>
    <file>orbit-page.ui</file>
    <file>range-row.ui</file>
    <file>sweep-form.ui</file>
    <file>sweep-view.ui</file>
  </gresource>
</gresources>
