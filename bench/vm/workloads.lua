-- The workloads of the folder above as a Lua programmer who cares for speed would write them: an
-- instance is a table, and a loop works on locals.
-- Takes and prints what main.rs does, and last of all takes the number of passes.

local name, instances, rounds, frames = arg[1], tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4])
local delta_time, passes = tonumber(arg[5]), tonumber(arg[6])

local Health = {}
Health.__index = Health

function Health:heal(amount)
  self.points = (self.points + amount) % 101
end

function Health:get_points()
  return self.points
end

-- A class is made at its first mention. It may have `before_ticks`, for what the world does in each frame.
local classes = setmetatable({}, {
  __index = function(all, key)
    local class = {}
    class.__index = class
    all[key] = class
    return class
  end,
})
local objects = {}

local function zeros(length)
  local list = {}
  for i = 1, length do list[i] = 0 end
  return list
end

function classes.Arithmetic.new()
  return { count = passes, result = 0 }
end

function classes.Arithmetic:tick()
  local result = self.result
  for i = 0, self.count - 1 do
    result = (result * 31 + i) % 1000003
  end
  self.result = result
end

function classes.StateMachine.new()
  return { count = passes, result = 0, state = 0, energy = 0 }
end

function classes.StateMachine:tick()
  local result, state, energy = self.result, self.state, self.energy
  for _ = 1, self.count do
    if state == 0 then
      energy = energy + 3
      if energy > 20 then state = 1 end
    elseif state == 1 then
      energy = energy - 2
      result = result + energy
      if energy < 10 then state = 2 end
    elseif state == 2 then
      result = result + 7
      state = 3
    elseif state == 3 then
      energy = result % 5
      state = 0
    end
  end
  self.result, self.state, self.energy = result, state, energy
end

function classes.ListBuilding.new()
  return { count = passes, result = 0, items = {} }
end

function classes.ListBuilding:tick()
  local items = {}
  for i = 0, self.count - 1 do
    items[#items + 1] = i * 3
  end
  self.items = items
  self.result = self.result + #items
end

function classes.ComponentCalls.new()
  return { count = passes, result = 0, health = setmetatable({ points = 0 }, Health) }
end

function classes.ComponentCalls:tick()
  local result, health = self.result, self.health
  for i = 0, self.count - 1 do
    health:heal(i % 4)
    result = result + health:get_points()
  end
  self.result = result
end

function classes.Ticking.new()
  return { position = 0.0, cooldown = 0, result = 0 }
end

function classes.Ticking:tick(dt)
  local position, cooldown = self.position, self.cooldown - 1
  self.position = position + (100.0 - position) * dt
  if cooldown < 0 then
    cooldown = 30
    self.result = self.result + 1
  end
  self.cooldown = cooldown
end

function classes.CellCounts.new()
  return { count = passes, result = 0, cells = zeros(1000) }
end

function classes.CellCounts:tick()
  local result, cells = self.result, self.cells
  for i = 0, self.count - 1 do
    local index = i % 1000 + 1
    local cell = cells[index]
    result = result + cell
    cells[index] = cell + 1
  end
  self.result = result
end

function classes.NestedGrid.new()
  local grid = {}
  for y = 1, 32 do grid[y] = zeros(32) end
  return { count = passes, result = 0, grid = grid }
end

function classes.NestedGrid:tick()
  local grid = self.grid
  for i = 0, self.count - 1 do
    local row, x = grid[i % 32 + 1], i % 31 + 1
    row[x] = row[x] + 1
  end
  self.result = self.result + grid[4][4]
end

function classes.JoinedKeys.new()
  return { count = passes, result = 0, stock = {} }
end

function classes.JoinedKeys:tick()
  local result, stock = self.result, self.stock
  for i = 0, self.count - 1 do
    local key = "item" .. i % 100
    stock[key] = i
    result = result + stock[key]
  end
  self.result = result
end

function classes.Tallies.new()
  return { count = passes, result = 0, tally = {} }
end

function classes.Tallies:tick()
  local tally = self.tally
  for i = 0, self.count - 1 do
    local key = i % 100 * 7919
    tally[key] = (tally[key] or 0) + 1
  end
  self.result = self.result + tally[0]
end

function classes.Buckets.new()
  return { count = passes, result = 0 }
end

function classes.Buckets:tick()
  local buckets = {}
  for i = 0, self.count - 1 do
    local key = i % 100
    local bucket = buckets[key]
    if not bucket then
      bucket = {}
      buckets[key] = bucket
    end
    bucket[#bucket + 1] = i
  end
  self.buckets = buckets
  self.result = self.result + #buckets[0]
end

function classes.JoinedText.new()
  return { count = passes, result = 0, label = "" }
end

function classes.JoinedText:tick()
  local result, label = self.result, self.label
  for i = 0, self.count - 1 do
    label = "hp: " .. i
    if label == "hp: 77" then result = result + 1 end
  end
  self.result, self.label = result, label
end

function classes.Dispatches.new()
  return { count = passes, result = 0 }
end

function classes.Dispatches:hit(amount, times)
  self.result = (self.result + amount * times) % 1000003
end

function classes.Dispatches:tick()
  for i = 0, self.count - 1 do
    self:hit(i, 3)
  end
end

function classes.EachScore.new()
  local scores = {}
  for i = 1, 1000 do scores[i] = i - 1 end
  return { count = passes, result = 0, scores = scores }
end

function classes.EachScore:tick()
  local result, scores = self.result, self.scores
  for _ = 1, self.count / 1000 do
    for at = 1, #scores do
      local score = scores[at]
      if score > 500 then result = result + score end
    end
  end
  self.result = result
end

local function with_hero()
  return { count = passes, result = 0, hero = { health = 0, armor = 3, slots = zeros(16) } }
end

classes.HeroHealth.new = with_hero
classes.HeroSlots.new = with_hero

function classes.HeroHealth:tick()
  local result, hero = self.result, self.hero
  for i = 0, self.count - 1 do
    hero.health = (hero.health + i + hero.armor) % 101
    result = result + hero.health
  end
  self.result = result
end

function classes.HeroSlots:tick()
  local result, slots = self.result, self.hero.slots
  for i = 0, self.count - 1 do
    local index = i % 16 + 1
    local slot = slots[index]
    result = result + slot
    slots[index] = slot + 1
  end
  self.result = result
end

function classes.FloatSpring.new()
  return { count = passes, result = 0, place = 0, speed = 0, target = 100 }
end

function classes.FloatSpring:tick()
  local place, speed, target = self.place, self.speed, self.target
  for _ = 1, self.count do
    speed = speed + (target - place) * 0.001
    place = place + speed
  end
  self.place, self.speed = place, speed
  if place < 1000 then self.result = self.result + 1 end
end

function classes.Steering.new()
  local function vector(x, y, z) return { x = x, y = y, z = z } end
  return { count = passes, result = 0, place = vector(0, 0, 0), speed = vector(0, 0, 0), target = vector(100, 50, -20) }
end

function classes.Steering:tick()
  local place, speed, target = self.place, self.speed, self.target
  for _ = 1, self.count do
    speed.x = speed.x + (target.x - place.x) * 0.001
    speed.y = speed.y + (target.y - place.y) * 0.001
    speed.z = speed.z + (target.z - place.z) * 0.001
    place.x, place.y, place.z = place.x + speed.x, place.y + speed.y, place.z + speed.z
  end
  if place.x < 1000 then self.result = self.result + 1 end
end

local queue = {}

function classes.Messages.new()
  return { count = passes, result = 0, peer = #objects == instances - 1 and instances - 1 or instances }
end

function classes.Messages:hurt(amount)
  self.result = self.result + amount
end

function classes.Messages.before_ticks()
  local events = queue
  queue = {}
  for at = 1, #events do
    local event = events[at]
    local target = objects[event[2]]
    target[event[1]](target, event[3])
  end
end

function classes.Messages:tick()
  local events, peer = queue, self.peer
  for i = 0, 9 do
    events[#events + 1] = { "hurt", peer, i }
  end
end

local frame = 0

function classes.Waits.new()
  local self = { result = 0 }
  self.resume = coroutine.wrap(function()
    while true do
      coroutine.yield(2)
      self.result = self.result + 1
    end
  end)
  self.due = self.resume()
  return self
end

function classes.Waits.before_ticks()
  frame = frame + 1
  for at = 1, #objects do
    local object = objects[at]
    if object.due <= frame then object.due = frame + object.resume() end
  end
end

local Spark, sparks = classes.Spark, {}

function Spark:tick()
  self.age = self.age + 1
  if self.age == 5 then self.is_gone = true end
end

function classes.Spawning.new()
  return { count = passes, result = 0 }
end

function classes.Spawning.before_ticks()
  local kept = {}
  for at = 1, #sparks do
    local spark = sparks[at]
    spark:tick()
    if not spark.is_gone then kept[#kept + 1] = spark end
  end
  sparks = kept
end

function classes.Spawning:tick()
  for _ = 1, 100 do
    sparks[#sparks + 1] = setmetatable({ count = passes, result = 0, age = 0, is_gone = false }, Spark)
    self.result = self.result + 1
  end
end

local class = classes[name]
for i = 1, instances do
  objects[i] = setmetatable(class.new(), class)
end

local best = math.huge
for _ = 1, rounds do
  local start = os.clock()
  for _ = 1, frames do
    if class.before_ticks then class.before_ticks() end
    for i = 1, class.tick and #objects or 0 do
      objects[i]:tick(delta_time)
    end
  end
  best = math.min(best, (os.clock() - start) * 1e9 / frames)
end

local checksum = 0
for _, object in ipairs(objects) do
  checksum = checksum + object.result
end
print(string.format("%f %.0f", best, checksum))
