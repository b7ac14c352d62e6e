<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="island" tilewidth="16" tileheight="16" tilecount="20" columns="4" objectalignment="center">
 <image source="island.png" width="64" height="80"/>
 <tile id="0" type="water"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup><animation><frame tileid="0" duration="260"/><frame tileid="1" duration="260"/><frame tileid="2" duration="260"/><frame tileid="3" duration="260"/></animation></tile>
 <tile id="4" type="coin"><properties><property name="worth" type="int" value="10"/></properties><animation><frame tileid="4" duration="130"/><frame tileid="5" duration="130"/><frame tileid="6" duration="130"/><frame tileid="7" duration="130"/></animation></tile>
 <tile id="12" type="rock"><objectgroup><object id="1" x="0" y="2" width="16" height="13"><ellipse/></object></objectgroup></tile>
 <tile id="14" type="tree"><objectgroup><object id="1" x="3" y="2" width="10" height="12"></object></objectgroup></tile>
</tileset>
