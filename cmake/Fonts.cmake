set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_suffixes opentype/inter truetype/inter inter rsms-inter-fonts)
find_file(CAROM_FONT NAMES Inter-Regular.otf Inter-Regular.ttf
  PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(CAROM_HEADING_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf
  PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
