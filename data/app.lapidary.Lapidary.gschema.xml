<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lapidary">
  <schema id="app.lapidary.Lapidary" path="/app/lapidary/Lapidary/">
    <key name="target" type="s">
      <default>'databricks'</default>
      <summary>The warehouse to convert for</summary>
    </key>
    <key name="average-ignores-nulls" type="b">
      <default>false</default>
      <summary>Whether Average() leaves nulls out, unlike in Alteryx</summary>
    </key>
    <key name="mapping-file" type="s">
      <default>''</default>
      <summary>The URI of the mapping file; if empty, each folder of workflows has its own</summary>
    </key>
    <key name="export-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder that the last project went into</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of what was opened, the latest first</summary>
    </key>
    <key name="granted-folders" type="as">
      <default>[]</default>
      <summary>The URIs of the folders that the user has let into the sandbox</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The window’s width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="workflow-width" type="d">
      <range min="0.1" max="0.9"/>
      <default>0.5</default>
      <summary>The workflow’s share of the width</summary>
    </key>
    <key name="graphs-height" type="d">
      <range min="0.1" max="0.9"/>
      <default>0.6</default>
      <summary>The graphs’ share of the height</summary>
    </key>
  </schema>
</schemalist>
