-- The way through each level, past every star. Each part begins at a lamp, and ends at the next.
local bot = require("bot")

local run, stop, jump, leap, land, wait = bot.run, bot.stop, bot.jump, bot.leap, bot.land, bot.wait
local strike, spring, swing, platform_at, stars_left = bot.strike, bot.spring, bot.swing, bot.platform_at, bot.stars_left

local routes = {}

routes.meadow = {
    function()
        leap(20.5, 23.5) leap(24, 28) leap(43.7, 48)
        leap(58.5, 61.5) leap(62, 65.5) leap(66.7, 70.5) jump(70.5) stars_left(2)
        run(73) land(74) run(75.5)
    end,
    function()
        leap(79.7, 84) leap(85.7, 90) leap(91.7, 96)
        run(114.5) stars_left(1) stop(104.5) jump(104.5, 106.5, 109) run(130)
    end,
    function()
        stop(132) platform_at(135, 5) jump(135) platform_at(143, 5) jump(146)
        spring(154.5, 151) leap(149.4, 145.5) jump(145.5) stars_left(0)
        bot.drop() spring(154.5, 157) leap(175.7, 180) bot.leave()
    end,
}

routes.forest = {
    function()
        run(22.6) jump(23.5, 25.5) run(48.6) wait(0.5) jump(52) run(62.5)
    end,
    function()
        leap(65.7, 69) leap(69.3, 73) leap(73.7, 78) leap(78.7, 82.7)
        stop(85) bot.drop() run(91.5) stars_left(2) stop(85) jump(85) leap(91.5, 94.2) run(98.5)
    end,
    function()
        stop(103.3) platform_at(105.5, 6) jump(105.5) platform_at(105.5, 13) leap(113.6, 117.5)
        platform_at(121.5, 13) leap(118.5, 122) platform_at(124.8, 13) jump(126.5, 126.5) stars_left(1)
        leap(127.8, 133.5) leap(135.6, 139) run(154)
    end,
    function()
        stop(159) jump(159, 161.5, 161.5, 161.5) stars_left(0)
        run(159.2) land(159) run(164.9) wait(0.7) stop(163) bot.drop()
        run(170.6) jump(171.5, 173.5) bot.leave()
    end,
}

routes.cave = {
    function()
        stop(13.5) strike() wait(0.5) leap(33.8, 38) run(42.5) land(43) run(34.5) stars_left(2) run(49.5)
    end,
    function()
        leap(53.7, 58) leap(59.5, 63.3) strike() stop(65.2) platform_at(68, 6) jump(68.5)
        platform_at(69, 6) jump(72.5, 72.5) stars_left(1) platform_at(76, 6) leap(73.5, 76.5) jump(79.3) strike()
        leap(81.6, 85) leap(85.5, 89) stop(91) jump(92.6) strike() run(101.5)
    end,
    function()
        run(111.6) wait(0.5) jump(115) spring(128.5, 126.5) run(119.5) stars_left(0)
        leap(127.5, 131.5) spring(134.5, 137) run(139)
    end,
    function()
        stop(143) strike() leap(145.6, 149) leap(149.5, 153) leap(153.5, 157) leap(157.5, 161) bot.leave()
    end,
}

routes.cliffs = {
    function()
        run(14.6) land(14.8) run(9.5) stars_left(2) stop(15) jump(13) stop(12)
        leap(13.7, 19) swing(17.5, 24.5) leap(35.7, 41) swing(39.5, 46.5) run(48)
    end,
    function()
        leap(63.7, 69) swing(67.5, 76) stars_left(1) swing(74.5, 81.5) run(84.5)
    end,
    function()
        stop(105.3) platform_at(108, 6) jump(108.3) platform_at(116, 6) leap(117, 122)
        swing(120.5, 127) leap(128.3, 131) run(133)
    end,
    function()
        run(142.6) jump(143.5, 145.5) run(153.5)
    end,
    function()
        leap(155.6, 159) leap(159.7, 165) swing(163.5, 170) spring(173, 170) stop(168.7) jump(168.7) stars_left(0)
        leap(170.6, 175) leap(176.7, 182) swing(180.5, 187.5) bot.leave()
    end,
}

routes.tower = {
    function()
        stop(22) jump(22) leap(21.3, 18) leap(15.4, 12) run(2) stars_left(2) stop(6.5) jump(6.5, 6.5) run(9.5)
    end,
    function()
        run(16.6) wait(0.5) jump(20) spring(25.5, 25) leap(23.2, 18.5) stop(8.7)
        platform_at(6.5, 23) jump(6.5) platform_at(6.5, 31) run(9.5)
    end,
    function()
        leap(11.7, 17) swing(15.5, 22.5) run(30) stars_left(1) stop(25.5) jump(25.5, 25.5, 25.5)
        leap(24.3, 21) leap(20.4, 17) leap(16.4, 13) leap(12.4, 9) stop(6.5) jump(6.5, 6.5) run(9.5)
    end,
    function()
        stop(12) jump(13.6) strike() leap(15.5, 18.6) strike() leap(18.3, 14.5) leap(13.3, 9.5)
        stop(7.6) jump(7.6) stars_left(0) bot.drop() bot.leave()
    end,
}

routes.summit = { bot.fight }

return routes
