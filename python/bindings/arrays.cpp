#include "arrays.hpp"

#include <array>
#include <functional>
#include <map>

#include "carom/error.hpp"
#include "carom/keys.hpp"

namespace carom::python {
namespace {

/// A number, or a vector of them, as a row of an array.
template <class T>
struct Row {
    using Number = T;
    static constexpr std::size_t width = 1;
};
template <glm::length_t Length, class T, glm::qualifier Precision>
struct Row<glm::vec<Length, T, Precision>> {
    using Number = T;
    static constexpr std::size_t width = Length;
};

template <class T, class Number = typename Row<T>::Number>
nb::object array_at(Number* first, std::size_t rows, std::size_t stride, nb::handle owner) {
    const std::array shape{rows, Row<T>::width};
    const std::array<std::int64_t, 2> strides{static_cast<std::int64_t>(stride / sizeof(Number)),
                                              1};
    return nb::ndarray<nb::numpy, Number>(first, Row<T>::width > 1 ? 2 : 1, shape.data(), owner,
                                          strides.data())
        .cast();
}

template <class T>
nb::object view_of(std::span<const Particle> spheres, T Particle::*member, nb::handle owner) {
    static const Particle none;
    using Number = const typename Row<T>::Number;
    static_assert(sizeof(Particle) % sizeof(Number) == 0);
    // GCC takes a member of a choice between two references from a copy on the stack.
    const Particle* const start = spheres.empty() ? &none : spheres.data();
    const T& first = start->*member;
    return array_at<T>(reinterpret_cast<Number*>(&first), spheres.size(), sizeof(Particle), owner);
}

template <class T>
nb::object adopted(std::vector<T> rows) {
    rows.reserve(1);  // Even an empty array needs an address.
    auto* held = new std::vector<T>(std::move(rows));
    const nb::capsule owner(held,
                            [](void* list) noexcept { delete static_cast<std::vector<T>*>(list); });
    return array_at<T>(reinterpret_cast<typename Row<T>::Number*>(held->data()), held->size(),
                       sizeof(T), owner);
}

template <class Item, class Read>
nb::object copy_of(std::span<const Item> items, Read read) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Read, const Item&>>> rows;
    rows.reserve(items.size());
    for (const Item& item : items) rows.push_back(std::invoke(read, item));
    return adopted(std::move(rows));
}

/// What contacts and collisions share. Each `boundary` is a place in `boundary_names`.
template <class Touch>
nb::dict touch_arrays(std::span<const Touch> touches, std::span<const Obstacle> obstacles) {
    nb::dict arrays;
    arrays["ids"] = copy_of(touches, [](const Touch& touch) {
        return glm::vec<2, std::int64_t>{
            touch.id, touch.other.kind == Partner::Kind::sphere ? touch.other.id : -1};
    });
    std::vector<std::string> names{""};
    std::map<Partner, std::size_t> places;
    arrays["boundary"] = copy_of(touches, [&](const Touch& touch) -> std::size_t {
        if (touch.other.kind == Partner::Kind::sphere) return 0;
        const auto [found, is_new] = places.try_emplace(touch.other, names.size());
        if (is_new) names.push_back(partner_name(touch.other, obstacles));
        return found->second;
    });
    arrays["boundary_names"] = texts_of(names);
    arrays["point"] = copy_of(touches, &Touch::point);
    arrays["normal"] = copy_of(touches, &Touch::normal);
    return arrays;
}

template <class T, class Item, class Member>
void read_member(const nb::dict& arrays, const char* name, std::vector<Item>& items,
                 Member Item::*member) {
    if (!arrays.contains(name)) return;
    using Number = typename Row<T>::Number;
    const auto array =
        nb::cast<nb::ndarray<const Number, nb::c_contig, nb::device::cpu>>(arrays[name]);
    if (array.size() != items.size() * Row<T>::width)
        throw Error(std::string(name) + " does not have a row for each sphere");
    const Number* next = array.data();
    for (Item& item : items) {
        if constexpr (Row<T>::width == 1) {
            item.*member = *next;
        } else {
            item.*member = T{next[0], next[1], next[2]};
        }
        next += Row<T>::width;
    }
}

template <class Item>
void read_members(const nb::dict& arrays, std::vector<Item>& items) {
    read_member<Vec3>(arrays, "position", items, &Item::position);
    read_member<Vec3>(arrays, "velocity", items, &Item::velocity);
    read_member<Vec3>(arrays, "spin", items, &Item::spin);
    read_member<double>(arrays, "radius", items, &Item::radius);
    read_member<double>(arrays, "mass", items, &Item::mass);
    read_member<int>(arrays, "type", items, &Item::type);
    read_member<int>(arrays, "material", items, &Item::material);
}

}  // namespace

nb::dict sphere_arrays(const Snapshot& snapshot, nb::handle owner) {
    const std::span<const Particle> spheres = snapshot.spheres;
    nb::dict arrays;
    arrays["position"] = view_of(spheres, &Particle::position, owner);
    arrays["velocity"] = view_of(spheres, &Particle::velocity, owner);
    arrays["spin"] = view_of(spheres, &Particle::spin, owner);
    arrays["radius"] = view_of(spheres, &Particle::radius, owner);
    arrays["mass"] = view_of(spheres, &Particle::mass, owner);
    arrays["id"] = view_of(spheres, &Particle::id, owner);
    arrays["type"] = view_of(spheres, &Particle::type, owner);
    arrays["image"] = view_of(spheres, &Particle::image, owner);
    arrays["material"] = view_of(spheres, &Particle::material, owner);
    return arrays;
}

nb::dict column_arrays(std::span<const Column> columns) {
    nb::dict arrays;
    for (const Column& column : columns) {
        // Users name materials and sensors, and no series may hide another.
        std::string name = column.name;
        while (arrays.contains(text_of(name))) name += '_';
        arrays[text_of(name)] = adopted(column.values);
    }
    return arrays;
}

nb::dict contact_arrays(const Snapshot& snapshot) {
    const auto contacts =
        snapshot.contacts ? std::span(*snapshot.contacts) : std::span<const Contact>{};
    nb::dict arrays = touch_arrays(contacts, snapshot.obstacles);
    arrays["overlap"] = copy_of(contacts, &Contact::overlap);
    arrays["force"] = copy_of(contacts, &Contact::force);
    arrays["torque"] = copy_of(contacts, &Contact::torque);
    return arrays;
}

nb::dict collision_arrays(std::span<const CollisionEvent> collisions,
                          std::span<const Obstacle> obstacles) {
    nb::dict arrays = touch_arrays(collisions, obstacles);
    arrays["time"] = copy_of(collisions, &CollisionEvent::time);
    arrays["impulse"] = copy_of(collisions, &CollisionEvent::impulse);
    return arrays;
}

std::vector<Particle> spheres_from(std::size_t count, const nb::dict& arrays) {
    std::vector<Particle> spheres(count);
    read_members(arrays, spheres);
    return spheres;
}

std::vector<SphereUpdate> updates_from(const Ids& ids, const nb::dict& arrays) {
    std::vector<SphereUpdate> updates(ids.size());
    for (std::size_t i = 0; i < updates.size(); ++i) updates[i].id = ids(i);
    read_members(arrays, updates);
    return updates;
}

nb::object array_of(std::vector<std::int64_t> numbers) {
    return adopted(std::move(numbers));
}

}  // namespace carom::python
