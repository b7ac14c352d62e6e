<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="platformer" tilewidth="16" tileheight="16" tilecount="60" columns="12" objectalignment="center">
 <image source="platformer.png" width="192" height="80"/>
 <tile id="0" type="coin"><animation><frame tileid="0" duration="120"/><frame tileid="1" duration="120"/><frame tileid="2" duration="120"/><frame tileid="3" duration="120"/></animation></tile>
 <tile id="4"><animation><frame tileid="4" duration="200"/><frame tileid="5" duration="200"/><frame tileid="6" duration="200"/><frame tileid="7" duration="200"/></animation></tile>
 <tile id="8"><animation><frame tileid="8" duration="140"/><frame tileid="9" duration="140"/><frame tileid="10" duration="140"/><frame tileid="11" duration="140"/></animation></tile>
 <tile id="22"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="23"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="24"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="25"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="26"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="27"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="28"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="29"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="30"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="31" type="one_way"><objectgroup><object id="1" x="0" y="0" width="16" height="6"/></objectgroup></tile>
 <tile id="32" type="one_way"><objectgroup><object id="1" x="0" y="0" width="16" height="6"/></objectgroup></tile>
 <tile id="33" type="one_way"><objectgroup><object id="1" x="0" y="0" width="16" height="6"/></objectgroup></tile>
 <tile id="34"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="35"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="36"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="37"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="38"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="39"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="40"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="41"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="42"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="43"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,8 16,16"/></object></objectgroup></tile>
 <tile id="44"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,8 16,16"/></object></objectgroup></tile>
 <tile id="45"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="46"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="47"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="48"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,8 16,16"/></object></objectgroup></tile>
 <tile id="49"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="50"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="51"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="52"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="53"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
</tileset>
