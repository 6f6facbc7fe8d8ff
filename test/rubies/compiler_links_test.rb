# frozen_string_literal: true

require_relative "rubies_case"

module Railgauge
  class CompilerLinksTest < Test
    include RubiesCase

    def test_a_compiler_named_after_another_machine_is_linked_to_this_ones
      compiler = write_program("bin/cc", "")
      path = Rubies::CompilerLinks.path_for({"CC" => "x86_64-conda-linux-gnu-cc -std=c99"}, "#{scratch}/bin")
      assert_equal compiler, File.realpath(System::Executable.find("x86_64-conda-linux-gnu-cc", path:))
    end

    def test_so_is_the_preprocessor_that_old_gems_call
      preprocessor = write_program("bin/cpp", "")
      path = Rubies::CompilerLinks.path_for({"CPP" => "x86_64-conda-linux-gnu-cpp"}, "#{scratch}/bin")
      assert_equal preprocessor, File.realpath(System::Executable.find("x86_64-conda-linux-gnu-cpp", path:))
    end

    def test_the_path_is_left_alone_where_no_link_would_help
      write_program("bin/cc", "")
      ["cc", "/gone/cc"].each do |name|
        assert_equal "#{scratch}/bin", Rubies::CompilerLinks.path_for({"CC" => name}, "#{scratch}/bin")
      end
    end
  end
end
