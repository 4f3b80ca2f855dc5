<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="io.github.hyarc.Hyarc.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>

  <schema id="io.github.hyarc.Hyarc" path="/io/github/hyarc/Hyarc/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximised</summary>
    </key>
    <key name="side-panel" type="b">
      <default>true</default>
      <summary>Whether the side panel is shown</summary>
    </key>
    <key name="scene" type="b">
      <default>true</default>
      <summary>Whether a model’s scene is shown</summary>
    </key>
    <key name="details" type="b">
      <default>false</default>
      <summary>Whether the details of the solution are shown</summary>
    </key>
    <key name="color-scheme" enum="io.github.hyarc.Hyarc.ColorScheme">
      <default>'system'</default>
      <summary>Light, dark, or as the desktop is</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the models that were opened last, the latest first</summary>
    </key>
  </schema>
</schemalist>
