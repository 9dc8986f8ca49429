-- The workloads of ../workloads.ts as a Lua programmer who cares for speed would write them: an instance is a table,
-- and a loop works on locals. Takes and prints what main.rs does, and last of all takes the number of passes.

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

local classes = { Arithmetic = {}, StateMachine = {}, ListBuilding = {}, ComponentCalls = {}, Ticking = {} }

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

local class = classes[name]
class.__index = class
local objects = {}
for i = 1, instances do
  objects[i] = setmetatable(class.new(), class)
end

local best = math.huge
for _ = 1, rounds do
  local start = os.clock()
  for _ = 1, frames do
    for i = 1, #objects do
      objects[i]:tick(delta_time)
    end
  end
  best = math.min(best, (os.clock() - start) * 1e9 / frames)
end

local checksum = 0
for _, object in ipairs(objects) do
  checksum = checksum + object.result
end
print(best .. " " .. checksum)
