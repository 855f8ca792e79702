#include "viewer/state/languages.hpp"

#include <algorithm>
#include <boost/locale/gnu_gettext.hpp>
#include <cstdlib>
#include <fstream>
#include <list>
#include <locale>
#include <sstream>

namespace carom {
namespace {

/// A `.mo` file. Boost.Locale reads it without any of the system's locales.
class CompiledCatalog final : public Catalog {
public:
    explicit CompiledCatalog(std::string_view compiled) {
        boost::locale::gnu_gettext::messages_info info;
        info.encoding = "UTF-8";
        info.domains.emplace_back("carom");
        info.paths.emplace_back();
        info.callback = [&](const std::string& /*file*/, const std::string& /*encoding*/) {
            return std::vector(compiled.begin(), compiled.end());
        };
        auto* facet = boost::locale::gnu_gettext::create_messages_facet<char>(info);
        owner_ = std::locale(std::locale::classic(), facet);
        messages_ = facet;
    }

    // Boost finds that a file is cut short only when it comes to a text that is missing.
    const char* find(const char* context, const char* english) const override try {
        return messages_->get(0, context, english);
    } catch (const std::runtime_error&) {
        return nullptr;
    }

    const char* find_plural(const char* singular, std::int64_t count) const override try {
        // Plural rules ask only whether a number is small, and how it ends.
        constexpr std::int64_t large = 1'000'000'000;
        return messages_->get(0, nullptr, singular,
                              static_cast<int>(count < large ? count : large + count % large));
    } catch (const std::runtime_error&) {
        return nullptr;
    }

private:
    std::locale owner_;
    const boost::locale::message_format<char>* messages_;
};

/// The best first, as gettext ranks them.
std::vector<std::string> system_languages() {
    std::vector<std::string> codes;
    bool has_locale = false;
    for (const std::string variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(variable.c_str());
        if (!value || *value == 0 || has_locale) continue;
        has_locale = variable != "LANGUAGE";
        std::istringstream list(value);
        for (std::string name; std::getline(list, name, ':');)
            codes.push_back(name.substr(0, name.find_first_of(".@")));
    }
    return codes;
}

}  // namespace

Languages::Languages(const std::filesystem::path& folder, const std::string& code) {
    for (const EmbeddedFile& file : catalog_files())
        add(std::filesystem::path(file.name).stem().string(), file.content);
    std::error_code there_may_be_none;
    for (const auto& entry : std::filesystem::directory_iterator(folder, there_may_be_none)) {
        const std::filesystem::path& file = entry.path();
        const std::filesystem::path compiled = std::filesystem::path(file).replace_extension(".mo");
        if (file.extension() == ".po" && !exists(compiled, there_may_be_none)) {
            problems_.push_back(
                fmt::format("{} is not compiled yet; save it in Poedit, or run "
                            "msgfmt on it, to make {}",
                            file.string(), compiled.filename().string()));
        }
        if (file != compiled || !entry.is_regular_file(there_may_be_none)) continue;
        std::ostringstream bytes;
        bytes << std::ifstream(file, std::ios::binary).rdbuf();
        try {
            add(file.stem().string(), bytes.str());
        } catch (const std::runtime_error& error) {
            problems_.push_back(fmt::format("{} is no translation ({}); make it again with msgfmt",
                                            file.string(), error.what()));
        }
    }
    std::ranges::sort(all_.begin() + 1, all_.end(), {}, &Language::code);
    speak(code);
}

void Languages::add(const std::string& code, std::string_view compiled) {
    // Tables of texts may point into a catalog for as long as the program runs.
    static std::list<CompiledCatalog> catalogs;
    if (compiled.empty()) throw std::runtime_error("it is empty");
    const Catalog& catalog = catalogs.emplace_back(compiled);
    use_catalog(&catalog);
    const std::string name = tr_as("the name of your language, in itself", "English");
    use_catalog(nullptr);
    const Language language{code, name == "English" && code != "en" ? code : name, &catalog};
    const auto same = std::ranges::find(all_, code, &Language::code);
    if (same == all_.end()) return all_.push_back(language);
    *same = language;
}

void Languages::speak(const std::string& code) {
    std::vector<std::string> wanted = system_languages();
    wanted.insert(wanted.begin(), code);
    wanted.emplace_back("en");
    const auto without_country = [](const std::string& name) {
        return name.substr(0, name.find_first_of("_-"));
    };
    for (const std::string& name : wanted) {
        auto found = std::ranges::find(all_, name, &Language::code);
        if (found == all_.end()) {
            found = std::ranges::find(all_, without_country(name), [&](const Language& language) {
                return without_country(language.code);
            });
        }
        if (found == all_.end()) continue;
        spoken_ = static_cast<std::size_t>(found - all_.begin());
        return use_catalog(found->catalog);
    }
}

}  // namespace carom
