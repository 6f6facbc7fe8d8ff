# frozen_string_literal: true

require_relative "rubies_case"

module Railgauge
  class InterpreterTest < Test
    include RubiesCase

    def test_a_ruby_describes_itself
      assert_equal [RUBY_ENGINE, RUBY_VERSION], [this_ruby.engine, this_ruby.version]
      assert_equal "Ruby #{RUBY_VERSION} (#{RbConfig.ruby})", this_ruby.label
      assert_match(/\A\d+\.\d+/, this_ruby.config["bundler"])
    end

    def test_a_wrapper_that_prints_is_seen_through
      wrapper = write_program("my ruby", "echo Welcome; exec '#{RbConfig.ruby}' \"$@\"")
      assert_equal RbConfig.ruby, Rubies::Interpreter.describe(wrapper, nil).executable
    end

    def test_another_program_is_refused_with_what_it_said
      program = write_program("python", "echo no such syntax; exit 1")
      error = assert_raises(InputError) { Rubies::Interpreter.describe(program, nil) }
      assert_match(/not a working Ruby.*no such syntax/m, error.explanation)
    end

    def test_a_version_that_is_not_installed_names_its_variant
      error = assert_raises(InputError) { Rubies::Interpreter.for(variant(ruby: "1.2")) }
      assert_equal "one", error.variant
    end

    def test_ruby_on_its_path_is_itself_whatever_its_name
      renamed = this_ruby.with(executable: write_program("bin/ruby9.9", ""))
      on_path = System::Executable.find("ruby", path: renamed.env["PATH"])
      assert_equal renamed.executable, File.realpath(on_path)
    end

    def test_a_rebuild_in_place_changes_the_fingerprint
      ruby = this_ruby.with(executable: write("bin/ruby", "first"))
      before = ruby.fingerprint
      write("bin/ruby", "second")
      refute_equal before, ruby.fingerprint
    end
  end
end
