cmake_minimum_required(VERSION 3.18)
project(wavec VERSION 0.1.0 DESCRIPTION "A fast compiler back end for AMD GPUs" LANGUAGES C)

set(WAVEC_SANITIZE OFF CACHE STRING "ON for AddressSanitizer and UBSan, or thread for ThreadSanitizer")
option(WAVEC_PROFILE "Optimize a release build by a profile; it then takes twice as long" ON)
option(WAVEC_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -ffp-contract=off)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-missing-field-initializers) # a table's row may leave out its last fields
endif()
add_compile_definitions(_GNU_SOURCE)
if(WAVEC_WERROR OR CMAKE_BUILD_TYPE STREQUAL "Dev")
  add_compile_options(-Werror)
endif()
if(WAVEC_SANITIZE STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(WAVEC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
set_source_files_properties(src/driver/job.c src/hosts/triton.c PROPERTIES
  COMPILE_DEFINITIONS WAVEC_VERSION="${PROJECT_VERSION}")

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_library(YAML_ARCHIVE libyaml.a)
if(NOT YAML_ARCHIVE)
  message(FATAL_ERROR "wavec needs the static libyaml; on Debian, install libyaml-dev")
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|hosts)/[^/]*$")
# The report's page goes into the library as strings.
file(GLOB page_parts CONFIGURE_DEPENDS src/report/page.*)
foreach(part ${page_parts})
  get_filename_component(name ${part} NAME)
  string(MAKE_C_IDENTIFIER report_${name} name)
  file(READ ${part} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  file(CONFIGURE OUTPUT ${name}.c CONTENT "const char ${name}[] = {${bytes}0};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
  list(APPEND library_sources ${PROJECT_BINARY_DIR}/${name}.c)
endforeach()
add_library(wavec_objects OBJECT ${library_sources})
target_include_directories(wavec_objects PRIVATE include src)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND
   NOT WAVEC_PROFILE_INTO)
  target_compile_options(wavec_objects PRIVATE -flto)
  set(whole_program_flags -O2 -fPIC -flto=auto -flinker-output=nolto-rel)
endif()

# The library is linked once, into one object. Unit tests use it as it is. All else uses a copy in
# which only the API is global, so that no name can clash with one of the host's.
add_custom_command(OUTPUT whole.o api.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${whole_program_flags} -o whole.o
          $<TARGET_OBJECTS:wavec_objects> ${YAML_ARCHIVE}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=wavec_* whole.o api.o
  DEPENDS wavec_objects $<TARGET_OBJECTS:wavec_objects>
  COMMENT "Linking the library" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(wavec_linked DEPENDS whole.o api.o)

function(add_wavec_library name kind object)
  add_library(${name} ${kind} ${ARGN} ${PROJECT_BINARY_DIR}/${object})
  add_dependencies(${name} wavec_linked)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${name} PRIVATE m Threads::Threads)
endfunction()

add_wavec_library(wavec_static STATIC api.o)
set_target_properties(wavec_static PROPERTIES OUTPUT_NAME wavec EXPORT_NAME static)

# The simulator's lane loops are written for the vectorizer. GCC 12 cannot link their clones
# with whole-program optimization.
file(GLOB lane_sources src/sim/*.c)
set_source_files_properties(${lane_sources} PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math;-fno-lto")

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(wavec ${cli_sources})
set_target_properties(wavec PROPERTIES EXPORT_NAME command POSITION_INDEPENDENT_CODE OFF)
target_include_directories(wavec PRIVATE src)
target_link_libraries(wavec PRIVATE wavec_static Threads::Threads)
if(WAVEC_SANITIZE)
  target_link_options(wavec PRIVATE -no-pie)
else()
  # The dynamic loader would take as long as a compile.
  target_link_options(wavec PRIVATE -static)
endif()

if(WAVEC_PROFILE AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND
   CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11 AND NOT CMAKE_CROSSCOMPILING)
  include(cmake/Profile.cmake)
endif()
if(SKBUILD)
  include(cmake/Wheel.cmake)
elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Dev")
  include(cmake/Install.cmake)
endif()
if(NOT SKBUILD)
  add_wavec_library(wavec_internal STATIC whole.o EXCLUDE_FROM_ALL)
  target_include_directories(wavec_internal INTERFACE src)
  add_subdirectory(tests)
endif()
