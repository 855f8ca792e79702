#include "platform/film_encoder.hpp"

#include <string>
#include <vector>

#include "../host.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

/// The browser's own recorder, through page/film.js.
class RecordedFilm final : public FilmEncoder {
public:
    RecordedFilm(const std::filesystem::path& file, glm::ivec2 size, int fps)
        : film_(page::host().call<emscripten::val>("startFilm", file.filename().string(), size.x,
                                                   size.y, fps)) {
        check();
    }
    ~RecordedFilm() override { film_.call<void>("cancel"); }

    bool is_ready() override {
        check();
        return film_.call<bool>("isReady");
    }
    void add(std::span<const std::byte> pixels) override {
        film_.call<void>("add",
                         emscripten::typed_memory_view(
                             pixels.size(), reinterpret_cast<const std::uint8_t*>(pixels.data())));
    }
    bool finish() override {
        check();
        return film_.call<bool>("finish");
    }

private:
    void check() const {
        if (const auto problem = film_["problem"].as<std::string>(); !problem.empty())
            throw Error(problem);
    }

    emscripten::val film_;
};

}  // namespace

std::span<const std::string_view> film_extensions() {
    static const auto names = emscripten::vecFromJSArray<std::string>(
        page::host().call<emscripten::val>("filmExtensions"));
    static const std::vector<std::string_view> views(names.begin(), names.end());
    return views;
}

std::unique_ptr<FilmEncoder> start_film(const std::filesystem::path& file, glm::ivec2 size,
                                        int fps) {
    return std::make_unique<RecordedFilm>(file, size, fps);
}

}  // namespace carom
