#include "viewer/dialogs/preset_pictures.hpp"

#include <glad/gl.h>

#include <chrono>

#include "model/groups.hpp"
#include "model/stretch.hpp"
#include "render/gl_object.hpp"
#include "render/renderer.hpp"
#include "sim/engine.hpp"

namespace carom {
namespace {

constexpr auto time_for_pictures = std::chrono::milliseconds(12);
/// More could not be told apart, and would keep the window waiting while they are placed.
constexpr std::size_t most_pictured_spheres = 8000;
/// A scene runs for this many seconds of playback, in moments that make up its trails.
constexpr double pictured_seconds = 2.5;
constexpr int pictured_moments = 25;
constexpr int most_pictured_slices = 150;

/// A piece of a huge scene, as crowded as the whole.
Scene small_enough(Scene scene) {
    const double share = static_cast<double>(most_pictured_spheres) /
                         static_cast<double>(std::max<std::size_t>(sphere_count(scene), 1));
    if (share >= 1) return scene;
    for (Fill& fill : scene.fills)
        fill.count = std::llround(share * static_cast<double>(fill.count));
    stretch(scene, length_factor(share, scene.physics.dimensions));
    return scene;
}

}  // namespace

struct PresetPictures::Picture {
    Scene scene;
    std::unique_ptr<GlTexture> texture;
};

struct PresetPictures::Work {
    Renderer renderer;
    std::optional<Engine> engine;
    int moments = 0;
    int slices = 0;
};

PresetPictures::PresetPictures(std::vector<Scene> scenes) {
    for (Scene& scene : scenes) pictures_.push_back({small_enough(std::move(scene))});
}

PresetPictures::~PresetPictures() = default;

std::optional<ImTextureID> PresetPictures::texture(std::size_t place) const {
    const auto& texture = pictures_.at(place).texture;
    if (!texture) return std::nullopt;
    return texture_id(texture->name());
}

void PresetPictures::work_on(Picture& picture, bool under_way) {
    const Scene& scene = picture.scene;
    auto& [renderer, engine, moments, slices] = *work_;
    if (!engine) {
        engine.emplace(scene, EngineOptions{.threads = 1});
        renderer.forget_run();
        moments = slices = 0;
        if (under_way) return;
    }
    bool arrived = true;
    if (under_way) {
        const double seconds = pictured_seconds * (moments + 1) / pictured_moments;
        arrived = engine->advance_to(scene.time + seconds * scene.view.speed, Engine::slice);
        moments += arrived ? 1 : 0;
    }
    const bool is_last =
        !under_way || moments == pictured_moments || ++slices == most_pictured_slices;
    if (!is_last && !(arrived && scene.view.trails)) return;
    const Snapshot now = scene.view.forces ? engine->snapshot_with_contacts() : engine->snapshot();
    renderer.set_snapshot(now, scene.view, {.light = light_});
    if (!is_last) return;

    renderer.draw(
        OrbitCamera({.physics = scene.physics, .view = scene.view}, outer_box(now), size_).lens(),
        size_);
    const Image image = renderer.image();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (!picture.texture) picture.texture = std::make_unique<GlTexture>();
    glBindTexture(GL_TEXTURE_2D, picture.texture->name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    engine.reset();
    ++done_;
}

bool PresetPictures::step(glm::ivec2 size) {
    if (size != size_ || theme::light != light_) {
        size_ = size;
        light_ = theme::light;
        done_ = 0;
        if (work_) work_->engine.reset();
    }
    const std::size_t count = pictures_.size();
    const auto deadline = std::chrono::steady_clock::now() + time_for_pictures;
    while (done_ < 2 * count) {
        if (!work_) work_ = std::make_unique<Work>();
        work_on(pictures_[done_ % count], done_ >= count);
        if (std::chrono::steady_clock::now() > deadline) return true;
    }
    work_.reset();
    return false;
}

}  // namespace carom
