<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-pattern">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="egalife"/>
    <!-- An old picture format has the same ending, at the usual weight of 50. -->
    <glob pattern="*.rle" weight="60"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
  </mime-type>
</mime-info>
