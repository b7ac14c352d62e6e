-- All that people say, and all that signs show. The keys are the names of objects in the maps.
local controls = require("controls")
local tr = require("app").tr

local story = {}

---@alias Say fun(who: string, markup: string)
---@alias Script fun(say: Say)

---@param who string
---@return string
function story.name_of(who)
    local names = {
        wick = tr("Wick"),
        gran = tr("Gran"),
        miller = tr("The miller"),
        miner = tr("The miner"),
        keeper = tr("The keeper"),
        moth = tr("The Gloom Moth"),
    }
    return names[who]
end

---@param name string
---@return string markup
function story.sign(name)
    local keys = { jump = controls.prompt("jump"), attack = controls.prompt("attack"), down = controls.prompt("down") }
    local signs = {
        jump = tr("Press {jump} to jump. Hold it to jump higher.", keys),
        attack = tr("Jump on beetles, or press {attack} to strike.", keys),
        thorn = tr("Never jump on thorns. Use {attack}.", keys),
        plate = tr("Something heavy will keep the gate open."),
        drop = tr("Press {down} to drop through planks.", keys),
        rope = tr("Jump to the rope, swing, and press {jump} to let go.", keys),
    }
    return signs[name]
end

---@type table<string, Script>
story.scripts = {}

function story.scripts.gran(say)
    say("gran", tr("Wick! The lighthouse has gone dark, and the boats are still at sea."))
    say("wick", tr("Dad's boat too?"))
    say("gran", tr("His too. Your lantern holds our [tag=warm]last flame[/tag]. Take it to the cape, and hurry."))
    say("gran", tr("Light the lamps on your way. And look for fallen [tag=warm]stars[/tag]: they like to hide."))
end

function story.scripts.miller(say)
    say("miller", tr("The bridge is down, child. You must go over the ridge, and through the old mine."))
    say("wick", tr("It's too high for me."))
    say("miller", tr("Then push a [tag=warm]crate[/tag]! If it gets stuck, strike it, and it will go back."))
end

function story.scripts.miner(say)
    say("miner", tr("A light! I have sat by this one fire since noon."))
    say("miner", tr("Strike the [tag=warm]braziers[/tag] with your lantern. A gate opens when all of its fires burn."))
    say("miner", tr("And walk softly. [tag=cold]The bats are asleep.[/tag]"))
end

function story.scripts.keeper(say)
    say("keeper", tr("It came at sunset. [tag=cold]Wings as wide as a sail![/tag] It sat on the lamp, and put it out."))
    say("wick", tr("I have a flame. I'll go up."))
    say("keeper", tr("Brave child. It tires after each dive. Strike it [tag=warm]while it rests[/tag]."))
end

function story.scripts.moth(say)
    say("moth", tr("[tag=cold]Another light? Give it to me. Give me all of them.[/tag]"))
end

function story.scripts.moth_beaten(say)
    say("moth", tr("[tag=cold]Enough... I was only so very cold.[/tag]"))
    say("wick", tr("Then sit [tag=warm]beside[/tag] the lamp, and not on it. There is enough for everyone."))
    say("moth", tr("Beside it... Yes. Light it, little one."))
end

function story.scripts.ending(say)
    say("keeper", tr("One, two, three... I can see them all. They are turning for home!"))
    say("gran", tr("Well done, Wick. Now come down. Your father will want his supper."))
end

return story
