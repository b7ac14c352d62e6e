-- Collision categories: one bit for each kind of body.
return {
    TERRAIN = 1,
    HERO = 2,
    CRATE = 4,
    ENEMY = 8,
    TRIGGER = 16,
    ROPE = 32,
}
