#include "io/stated_laws.hpp"

#include <fmt/format.h>

#include "io/file_names.hpp"
#include "io/formats/marks.hpp"
#include "io/meshes.hpp"

namespace carom {
namespace {

/// Copies the keys of one entry that the scene does not give itself.
void take_entry(const LoadedScene& stated, std::string_view name, std::size_t from,
                LoadedScene& loaded, std::size_t to) {
    // These come with the frame, and are never withheld.
    constexpr auto of_frame = std::to_array<std::string_view>(
        {"box.size", "box.origin", "box.periodic", "box.packing", "physics.dimensions"});
    const Section& section = *find_section(name);
    if (to == section.entries(loaded.scene)) section.append(loaded.scene);
    for (const Key& key : section.keys) {
        const KeyRef source(section, from, key.name);
        const KeyRef target(section, to, key.name);
        const std::string path = target.path();
        if (!stated.was_given(source.path()) || loaded.was_given(path) ||
            std::ranges::count(of_frame, path) > 0)
            continue;
        const std::string_view alternative = key.traits.alternative;
        if (!alternative.empty() && loaded.was_given(KeyRef(section, to, alternative).path()))
            continue;
        target.set(loaded.scene, source.get(stated.scene));
        loaded.origins[path] = loaded.scene.imported->file.string();
    }
}

std::size_t place_of(const Material& material, const Scene& scene) {
    return static_cast<std::size_t>(
        std::ranges::find(scene.materials, material.name, &Material::name) -
        scene.materials.begin());
}

std::size_t place_of(const MaterialPair& pair, const Scene& scene) {
    const auto is_same = [&](const MaterialPair& other) {
        return std::ranges::is_permutation(pair.materials, other.materials);
    };
    return static_cast<std::size_t>(std::ranges::find_if(scene.pairs, is_same) -
                                    scene.pairs.begin());
}

/// Finds the meshes that the file has named. Its spheres can still be looked at without them.
void locate_stated_meshes(LoadedScene& loaded, Notes& lacks) {
    std::vector<Obstacle>& obstacles = loaded.scene.obstacles;
    locate_meshes(obstacles, loaded.scene.imported->file);
    std::erase_if(obstacles, [&](const Obstacle& obstacle) {
        if (!obstacle.file || is_taken(*obstacle.file)) return false;
        lacks.push_back(
            fmt::format("the run that saved it had the mesh {}, which is gone; put it "
                        "back to keep that obstacle",
                        obstacle.file->string()));
        return true;
    });
}

void take_keys(const Marks& marks, LoadedScene& loaded, Notes& lacks) {
    const LoadedScene& stated = marks.stated;
    if (!loaded.scene.next_id) loaded.scene.next_id = stated.scene.next_id;
    take_entry(stated, "box", 0, loaded, 0);
    take_entry(stated, "physics", 0, loaded, 0);
    for (std::size_t i = 0; i < stated.scene.materials.size(); ++i)
        take_entry(stated, "material", i, loaded,
                   place_of(stated.scene.materials[i], loaded.scene));
    for (std::size_t i = 0; i < stated.scene.pairs.size(); ++i)
        take_entry(stated, "pair", i, loaded, place_of(stated.scene.pairs[i], loaded.scene));
    for (const std::string_view name : {"obstacle", "sensor", "inlet", "outlet"}) {
        const Section& section = *find_section(name);
        const std::size_t count = section.entries(stated.scene);
        if (count > 0 && section.entries(loaded.scene) > 0) {
            lacks.push_back(fmt::format("the scene's own {}s replace the file's", name));
            continue;
        }
        for (std::size_t i = 0; i < count; ++i) take_entry(stated, name, i, loaded, i);
        if (count > 0 && name == "obstacle") locate_stated_meshes(loaded, lacks);
    }
    for (const std::string_view name : {"material", "obstacle", "sensor", "inlet", "outlet"}) {
        if (!marks.left_out.contains(fmt::format("{}s", name)) ||
            find_section(name)->entries(loaded.scene) > 0)
            continue;
        lacks.push_back(
            fmt::format("the run that saved it had {}s, which the file does not hold; continue a "
                        ".toml state to keep them",
                        name));
    }
}

}  // namespace

Notes take_stated_laws(LoadedScene& loaded, ParticleFrame& frame) {
    Notes lacks;
    if (!frame.marks) return lacks;
    if (loaded.scene.imported->laws) take_keys(*frame.marks, loaded, lacks);
    // The scene's list may be in another order than the file's.
    std::vector<int> numbers{0};
    for (const Material& material : frame.marks->stated.scene.materials) {
        const std::size_t place = place_of(material, loaded.scene);
        numbers.push_back(
            static_cast<int>(place < loaded.scene.materials.size() ? place + 1 : numbers.size()));
    }
    for (Particle& sphere : frame.spheres) {
        if (sphere.material < std::ssize(numbers))
            sphere.material = numbers[static_cast<std::size_t>(sphere.material)];
    }
    return lacks;
}

}  // namespace carom
