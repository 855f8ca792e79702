#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/embedded_file.hpp"
#include "base/translation.hpp"

namespace carom {

/// Each file of po/, as msgfmt compiles it.
[[nodiscard]] std::span<const EmbeddedFile> catalog_files();

/// The languages that the window can speak. It speaks English again when this goes.
class Languages {
public:
    struct Language {
        std::string code;  ///< Such as "pt" or "pt_BR".
        std::string name;  ///< In its own words.
        const Catalog* catalog = nullptr;
    };

    /// Those that are built in, and one for each `CODE.mo` in `folder`, which take their places.
    /// It begins to `speak` that `code`.
    Languages(const std::filesystem::path& folder, const std::string& code);
    Languages(const Languages&) = delete;
    Languages& operator=(const Languages&) = delete;
    ~Languages() { use_catalog(nullptr); }

    /// English comes first.
    [[nodiscard]] const std::vector<Language>& all() const { return all_; }
    /// Why files of the folder were left out.
    [[nodiscard]] const Notes& problems() const { return problems_; }
    /// The place of the one that is spoken.
    [[nodiscard]] std::size_t spoken() const { return spoken_; }

    /// Speaks that language or, if there is none such, the system's, or else English.
    void speak(const std::string& code);

private:
    void add(const std::string& code, std::string_view compiled);

    std::vector<Language> all_{{"en", "English"}};
    Notes problems_;
    std::size_t spoken_ = 0;
};

}  // namespace carom
