<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="96" tileheight="224" tilecount="32" columns="0">
 <tile id="0" type="house"><image source="props/house.png" width="80" height="72"/></tile>
 <tile id="1" type="cottage"><image source="props/cottage.png" width="64" height="56"/></tile>
 <tile id="2" type="tree"><image source="props/tree.png" width="64" height="80"/></tile>
 <tile id="3" type="pine"><image source="props/pine.png" width="48" height="96"/></tile>
 <tile id="4" type="big_tree"><image source="props/big_tree.png" width="80" height="128"/></tile>
 <tile id="5" type="bush"><image source="props/bush.png" width="32" height="16"/></tile>
 <tile id="6" type="rock"><image source="props/rock.png" width="32" height="20"/></tile>
 <tile id="7" type="fence"><image source="props/fence.png" width="32" height="16"/></tile>
 <tile id="8" type="well"><image source="props/well.png" width="32" height="32"/></tile>
 <tile id="9" type="mill"><image source="props/mill.png" width="80" height="96"/></tile>
 <tile id="10" type="crystal_big"><image source="props/crystal_big.png" width="32" height="32"/></tile>
 <tile id="11" type="stalagmite"><image source="props/stalagmite.png" width="16" height="32"/></tile>
 <tile id="12" type="mine_frame"><image source="props/mine_frame.png" width="48" height="48"/></tile>
 <tile id="13" type="dead_tree"><image source="props/dead_tree.png" width="48" height="64"/></tile>
 <tile id="14" type="ruin"><image source="props/ruin.png" width="48" height="48"/></tile>
 <tile id="15" type="barrel"><image source="props/barrel.png" width="16" height="16"/></tile>
 <tile id="16" type="shelf"><image source="props/shelf.png" width="32" height="32"/></tile>
 <tile id="17" type="window"><image source="props/window.png" width="32" height="48"/></tile>
 <tile id="18" type="gear"><image source="props/gear.png" width="32" height="32"/></tile>
 <tile id="19" type="banner"><image source="props/banner.png" width="16" height="32"/></tile>
 <tile id="20" type="lighthouse_base"><image source="props/lighthouse_base.png" width="96" height="224"/></tile>
 <tile id="21" type="haystack"><image source="props/haystack.png" width="32" height="24"/></tile>
 <tile id="22" type="sunflowers"><image source="props/sunflowers.png" width="32" height="32"/></tile>
 <tile id="23" type="washing"><image source="props/washing.png" width="48" height="28"/></tile>
 <tile id="24" type="cart"><image source="props/cart.png" width="48" height="28"/></tile>
 <tile id="25" type="thicket"><image source="props/thicket.png" width="48" height="24"/></tile>
 <tile id="26" type="log"><image source="props/log.png" width="48" height="16"/></tile>
 <tile id="27" type="fungus"><image source="props/fungus.png" width="32" height="40"/></tile>
 <tile id="28" type="mine_cart"><image source="props/mine_cart.png" width="32" height="24"/></tile>
 <tile id="29" type="anchor"><image source="props/anchor.png" width="24" height="20"/></tile>
 <tile id="30" type="life_ring"><image source="props/life_ring.png" width="16" height="16"/></tile>
 <tile id="31" type="painting"><image source="props/painting.png" width="32" height="24"/></tile>
</tileset>
