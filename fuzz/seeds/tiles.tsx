<tileset name="tiles" tilewidth="7" tileheight="7" margin="0" spacing="1" tilecount="8">
 <tileoffset x="1" y="-1"/>
 <grid orientation="isometric" width="8" height="4"/>
 <image source="sheet.png" width="32" height="16"/>
 <tile id="0" type="wall">
  <properties><property name="hp" type="int" value="9"/><property name="note" value="solid"/></properties>
  <objectgroup><object x="1" y="1" width="4" height="4" rotation="10"/></objectgroup>
  <animation><frame tileid="1" duration="10"/><frame tileid="2" duration="20"/></animation>
 </tile>
</tileset>
