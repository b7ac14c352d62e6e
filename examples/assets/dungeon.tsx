<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="16" tileheight="16" tilecount="10" columns="10">
 <image source="dungeon.png" width="160" height="16"/>
 <tile id="4"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="5"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="6"><objectgroup><object id="1" x="1" y="1" width="14" height="14"><ellipse/></object></objectgroup></tile>
 <tile id="7"><objectgroup><object id="1" x="1" y="1" width="14" height="14"/></objectgroup></tile>
</tileset>
