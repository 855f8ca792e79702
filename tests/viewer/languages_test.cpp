#include "viewer/state/languages.hpp"

#include <cstdlib>

#include "overlay/text.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "viewer/widgets/typography.hpp"

namespace carom::test {
namespace {

class LanguagesTest : public testing::Test {
protected:
    /// Polish has three plural forms.
    void compile_polish(const std::string& name, const std::string& entries) {
        folder_.write("source.txt",
                      "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n"
                      "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && "
                      "(n%100<10 || n%100>=20) ? 1 : 2;\\n\"\n" +
                          entries);
        const Outcome outcome =
            Process({"msgfmt", "-o", name, "source.txt"}, folder_.path()).wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    Folder folder_;
};

TEST_F(LanguagesTest, PortugueseHasItsWordsPluralsAndMarksUntilTheWindowCloses) {
    {
        const Languages languages(folder_.path(), "pt");
        EXPECT_EQ(languages.all().at(languages.spoken()).name, "Português");
        EXPECT_STREQ(tr("Save"), "Salvar");
        EXPECT_EQ(trn("{} collision", "{} collisions", 1), "1 colisão");
        EXPECT_EQ(trn("{} collision", "{} collisions", 12345), "12\u00a0345 colisões");
        EXPECT_EQ(number_text(-1.5), "−1,5");
        EXPECT_EQ(tr("{:.2f} of {}", 0.5, "a.b"), "0,50 of a.b");
        EXPECT_EQ(tr_scene("Save"), "Save") << "a user's name is no text of the window's";
        EXPECT_EQ(tr_scene(""), "");
    }
    EXPECT_STREQ(tr("Save"), "Save");
    EXPECT_EQ(with_commas(12345), "12,345");
}

TEST_F(LanguagesTest, TheSystemChoosesUnlessTheUserHas) {
    const auto spoken = [&](const char* preferred, const char* list, const char* all,
                            const char* lang) {
        setenv("LANGUAGE", list, 1);
        setenv("LC_ALL", all, 1);
        setenv("LC_MESSAGES", "", 1);
        setenv("LANG", lang, 1);
        const Languages languages(folder_.path(), preferred);
        for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) unsetenv(name);
        return languages.all().at(languages.spoken()).code;
    };
    EXPECT_EQ(spoken("", "", "", "pt_BR.UTF-8"), "pt");
    EXPECT_EQ(spoken("", "", "", "pt_PT@euro"), "pt");
    EXPECT_EQ(spoken("", "", "C.UTF-8", "pt_BR.UTF-8"), "en");
    EXPECT_EQ(spoken("", "gl:pt:en", "", "gl_ES.UTF-8"), "pt");
    EXPECT_EQ(spoken("", "en_GB:pt", "", ""), "en");
    EXPECT_EQ(spoken("en", "", "", "pt_BR.UTF-8"), "en");
    EXPECT_EQ(spoken("klingon", "", "", "pt_BR.UTF-8"), "pt");
}

TEST_F(LanguagesTest, ATeachersFileAddsALanguageAndItsGapsAndSlipsStayEnglish) {
    compile_polish("pl.mo",
                   "msgid \"{} ball\"\nmsgid_plural \"{} balls\"\nmsgstr[0] \"{} kula\"\n"
                   "msgstr[1] \"{} kule\"\nmsgstr[2] \"{} kul\"\n"
                   "msgid \"{} with {}\"\nmsgstr \"{1} i {0}\"\n"
                   "msgid \"Sphere {}\"\nmsgstr \"Kula {} {\"\n");
    const Languages languages(folder_.path(), "pl");
    EXPECT_THAT(languages.problems(), testing::IsEmpty());
    EXPECT_EQ(trn("{} ball", "{} balls", 22), "22 kule");
    EXPECT_EQ(trn("{} ball", "{} balls", 12), "12 kul");
    EXPECT_EQ(trn("{} ball", "{} balls", 4'294'967'297), "4,294,967,297 kul");
    EXPECT_EQ(tr("{} with {}", "a", "b"), "b i a");
    EXPECT_EQ(tr("Sphere {}", 3), "Sphere 3");
    EXPECT_STREQ(tr("Save"), "Save");
}

TEST_F(LanguagesTest, AFileThatIsNoCatalogIsNamedAndOneCutShortDoesNoHarm) {
    folder_.write("de.mo", "msgid \"Save\"\n");
    folder_.write("es.po", "");
    folder_.write("fr.mo", "");
    EXPECT_THAT(Languages(folder_.path(), "de").problems(),
                testing::UnorderedElementsAre(mentions("de.mo", "msgfmt"),
                                              mentions("es.po", "es.mo"), mentions("fr.mo")));
    compile_polish("pl.mo", "msgid \"Save\"\nmsgstr \"Zapisz\"\n");
    const std::string whole = folder_.read("pl.mo");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        folder_.write("pl.mo", whole.substr(0, size));
        const Languages languages(folder_.path(), "pl");
        EXPECT_THAT(std::string(tr("Save")), testing::AnyOf("Save", "Salvar")) << size;
    }
}

TEST_F(LanguagesTest, FieldsTakeEitherDecimalMarkButNeverGuessAtThousands) {
    for (const char* code : {"en", "pt"}) {
        const Languages languages(folder_.path(), code);
        for (const char* typed : {"0,25", "0.25", " 0,250 ", "0.250", ",25", "2,5e-1", "+0,25"})
            EXPECT_EQ(parse_typed_number(typed), 0.25) << code << typed;
        EXPECT_EQ(parse_typed_number(number_text(-9.807)), -9.807) << code;
        EXPECT_FALSE(parse_typed_number(code == std::string("en") ? "1,000" : "1.000"));
        for (const char* typed : {"1,000,000", "1.000,5", "", ","})
            EXPECT_FALSE(parse_typed_number(typed)) << code << typed;
    }
}

TEST_F(LanguagesTest, TheCheckFindsAMissingTranslationAndAChangedPlaceholder) {
    create_directories(folder_ / "src");
    create_directories(folder_ / "po");
    folder_.write("src/a.cpp",
                  R"~(void f() { tr("Fine {} {}", 1, 2); tr("Lost"); tr("At {:.1f}", 1.0); })~");
    folder_.write(
        "po/xx.po",
        "msgid \"Fine {} {}\"\nmsgstr \"{1} {0}\"\n\nmsgid \"At {:.1f}\"\nmsgstr \"{}\"\n");
    const Outcome outcome =
        Process({CAROM_SOURCE "/scripts/translations", "."}, folder_.path()).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out,
              "po/xx.po: no translation for 'Lost' (src/a.cpp)\n"
              "po/xx.po: other placeholders for 'At {:.1f}' (src/a.cpp)\n");
}

}  // namespace
}  // namespace carom::test
