# frozen_string_literal: true

require "minitest/mock"
require_relative "rubies_case"

module Railgauge
  class MallocTest < Test
    include RubiesCase

    def test_a_known_malloc_is_found_on_the_linkers_path
      library = write("lib/libmimalloc.so.3", "")
      ENV["LD_LIBRARY_PATH"] = File.dirname(library)
      assert_equal library, Rubies::Malloc.library_for(variant(malloc: "mimalloc"))
      assert_nil Rubies::Malloc.library_for(variant(malloc: "system"))
    end

    def test_a_missing_malloc_names_its_package_and_its_variant
      error = Rubies::Malloc.stub(:find, nil) do
        assert_raises(InputError) { Rubies::Malloc.library_for(variant(malloc: "jemalloc")) }
      end
      assert_includes error.explanation, "libjemalloc2"
      assert_equal "one", error.variant
    end

    def test_a_path_that_the_linker_would_split_goes_through_a_link
      library = write("my libs/lib:mine.so", "")
      link = Rubies::Malloc.library_for(variant(malloc: library))
      refute_match(/[ :]/, link)
      assert_equal library, File.realpath(link)
    end

    def test_a_loaded_malloc_wins_over_a_linked_one
      linked = imaginary_ruby("3.4.8", MAINLIBS: "-lz -ljemalloc")
      assert_equal "tcmalloc", Rubies::Malloc.name_among(%w[/usr/lib/libtcmalloc_minimal.so.4], linked)
      assert_equal "jemalloc", Rubies::Malloc.name_among([], linked)
      assert_equal "system", Rubies::Malloc.name_among(%w[/usr/lib/libc.so.6], imaginary_ruby("3.4.8"))
    end
  end
end
