// The move workload in C++, as the array-and-vector layout or, with WITH_ENTT, on EnTT. It takes orders from cpp.go.
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>
#ifdef __GLIBC__
#include <malloc.h>
#endif

struct Vec3 { float x, y, z; };
struct Matrix { float axes[9]; Vec3 position; };
struct Body { Vec3 position, velocity, scale; std::array<float, 4> rotation; Matrix matrix; };
constexpr float frameSeconds = 0.02f;

#ifdef WITH_ENTT
#include <entt/entity/registry.hpp>

struct Position : Vec3 {};
struct Velocity : Vec3 {};
struct Scale : Vec3 {};
struct Rotation { std::array<float, 4> q; };

struct Population {
  entt::registry registry;
  // An owning group keeps its components packed in one order, which is EnTT's fastest way to iterate.
  decltype(registry.group<Position, Velocity, Matrix>()) movers = registry.group<Position, Velocity, Matrix>();
  std::vector<entt::entity> places;

  void spawn(uint32_t place, const Body& b) {
    auto e = places[place] = registry.create();
    registry.emplace<Position>(e, b.position);
    registry.emplace<Velocity>(e, b.velocity);
    registry.emplace<Scale>(e, b.scale);
    registry.emplace<Rotation>(e, b.rotation);
    registry.emplace<Matrix>(e, b.matrix);
  }
  void destroy(uint32_t place) { registry.destroy(places[place]); }
  void settle() {}
  void frame() {
    movers.each([](Position& p, Velocity& v, Matrix&) { p.x += v.x * frameSeconds, p.y += v.y * frameSeconds, p.z += v.z * frameSeconds; });
    movers.each([](Position& p, Velocity&, Matrix& m) { m.position = p; });
  }
  const Matrix& matrix(uint32_t place) { return registry.get<Matrix>(places[place]); }
};

#else

struct GameObject;

struct Component {
  std::weak_ptr<GameObject> owner;
  virtual ~Component() = default;
  virtual void FixedUpdate() {}
  virtual void Update() {}
  virtual void LateUpdate() {}
};

struct Transform : Component {
  Vec3 position, scale;
  std::array<float, 4> rotation;
  Matrix world;
  void Translate(Vec3 d) { world.position = position = {position.x + d.x, position.y + d.y, position.z + d.z}; }
};

struct GameObject {
  bool running = true;
  std::vector<std::shared_ptr<Component>> scripts;
  std::array<std::shared_ptr<Component>, 13> components;

  Transform& GetTransform() { return static_cast<Transform&>(*components[0]); }
  template <void (Component::*hook)()> void call() {
    for (auto& c : components) if (c) ((*c).*hook)();
    for (auto& s : scripts) ((*s).*hook)();
  }
};

struct Mover : Component {
  Vec3 velocity;
  void Update() override { owner.lock()->GetTransform().Translate({velocity.x * frameSeconds, velocity.y * frameSeconds, velocity.z * frameSeconds}); }
};

struct Population {
  std::vector<std::shared_ptr<GameObject>> objects;
  std::vector<GameObject*> places;

  void spawn(uint32_t place, const Body& b) {
    auto o = objects.emplace_back(std::make_shared<GameObject>());
    auto t = std::make_shared<Transform>();
    auto m = std::make_shared<Mover>();
    t->owner = m->owner = o;
    t->position = b.position, t->scale = b.scale, t->rotation = b.rotation, t->world = b.matrix, m->velocity = b.velocity;
    o->components[0] = t;
    o->scripts.push_back(m);
    places[place] = o.get();
  }
  void destroy(uint32_t place) { places[place]->running = false; }
  void settle() { std::erase_if(objects, [](auto& o) { return !o->running; }); }
  template <void (Component::*hook)()> void phase() {
    for (auto& o : objects) if (o->running) o->template call<hook>();
  }
  void frame() {
    phase<&Component::FixedUpdate>();
    phase<&Component::Update>();
    phase<&Component::LateUpdate>();
  }
  const Matrix& matrix(uint32_t place) { return places[place]->GetTransform().world; }
};

#endif

template <class T> bool receive(T& value) { return fread(&value, sizeof value, 1, stdin) == 1; }
template <class T> void send(const T& value) { fwrite(&value, sizeof value, 1, stdout); }

uint64_t heapBytes() {
#ifdef __GLIBC__
  auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

int main() {
  Population p;
  Body body;
  for (struct { uint32_t verb, place; } order; receive(order); fflush(stdout)) {
    auto start = std::chrono::steady_clock::now();
    switch (order.verb) {
    case 'n': p.places.resize(order.place); break;
    case '+': if (receive(body)) p.spawn(order.place, body); break;
    case '-': p.destroy(order.place); break;
    case 's': p.settle(); break;
    case 'f': p.frame(), send<int64_t>(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count()); break;
    case 'b': send(heapBytes()); break;
    case 'm': for (uint32_t place = 0; place < p.places.size(); place++) send(p.matrix(place));
    }
  }
}
