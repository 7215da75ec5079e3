# `cmake --build build --target check` builds and runs the unit tests and the lit tests.
set(LLVM_BIN /usr/lib/llvm-22/bin CACHE PATH "Folder of LLVM 22's lit, FileCheck and tools")

add_custom_target(check-unit)
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(unit-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(unit-${name} PRIVATE wavec_internal cmocka Threads::Threads)
  add_custom_target(check-unit-${name}
    ${CMAKE_COMMAND} -E env "PATH=${LLVM_BIN}:$ENV{PATH}" $<TARGET_FILE:unit-${name}>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS unit-${name} VERBATIM)
  add_dependencies(check-unit check-unit-${name})
endforeach()

target_link_options(unit-hosting PRIVATE
  LINKER:--wrap=malloc,--wrap=realloc,--wrap=strdup,--wrap=mmap,--wrap=munmap)

add_custom_target(check-lit
  ${LLVM_BIN}/lit -sv -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_BIN}
  -Dsanitize=${WAVEC_SANITIZE} ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS wavec USES_TERMINAL)

add_custom_target(check)
add_dependencies(check check-unit check-lit)

# For tools/fuzz_readers/run. It takes the objects one by one, as clang's sanitizers need them.
add_executable(fuzz-readers EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/tools/fuzz_readers/target.c $<TARGET_OBJECTS:wavec_objects>)
target_include_directories(fuzz-readers PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(fuzz-readers PRIVATE ${YAML_ARCHIVE} m)
target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
