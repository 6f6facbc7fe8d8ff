# frozen_string_literal: true

require "ripper"
require "test_helper"

module Railgauge
  # Holds lib/ to the rules in docs/architecture.md.
  class LayersTest < Test
    LIB = File.join(ROOT, "lib/railgauge")
    LAYERS = [
      %w[model stats],
      %w[system],
      %w[config analysis outside],
      %w[reports store rubies],
      %w[traffic],
      %w[profiles importers work],
      %w[probe_client],
      %w[datastores fence],
      %w[staging],
      %w[checks],
      %w[measuring],
      %w[running onboarding],
      %w[profile_runs search executors],
      %w[audit library],
      %w[cli]
    ].freeze
    MEASURING_LAYERS = [
      %w[trials],
      %w[jobs],
      %w[turns backlog pilots counts fingerprints],
      %w[same_work contenders],
      %w[modes],
      %w[driver],
      %w[app script command],
      %w[kinds]
    ].freeze
    MOST_FILES = 35
    KINDS_AND_MODES = Regexp.union(WorkloadKind::TABLE.keys + Mode::TABLE.keys)
    NAME = /["'](?:#{KINDS_AND_MODES})["']/
    NAME_COMPARISON = /\b(kind|mode)\)? [!=]= (#{NAME}|Mode::)|#{NAME} [!=]= |case \S*\b(workload\.kind|mode)$|\]\.include\?\(\S*\.mode\)/

    def test_every_folder_has_a_layer
      assert_equal LAYERS.flatten.sort, entries(LIB) - %w[autoload minitest rspec version]
      assert_equal MEASURING_LAYERS.flatten.sort, entries("#{LIB}/measuring")
    end

    def test_a_folder_uses_only_lower_layers
      assert_empty upward_references(LIB, LAYERS)
    end

    def test_the_parts_of_measuring_use_only_lower_parts
      assert_empty upward_references("#{LIB}/measuring", MEASURING_LAYERS)
    end

    def test_no_folder_is_crowded
      counts = sources(LIB).map { |file| File.dirname(file) }.tally
      assert_empty counts.select { |_folder, count| count > MOST_FILES }
    end

    def test_only_tables_know_kinds_and_modes_by_name
      assert_match NAME_COMPARISON, 'return if workload.mode == "memory"'
      assert_match NAME_COMPARISON, "case workload.kind"
      assert_empty lines_matching(NAME_COMPARISON, sources(LIB))
    end

    def test_only_platforms_read_proc
      outside = sources(LIB) - sources("#{LIB}/system/platforms")
      assert_empty lines_matching(%r{"/(proc|sys)\b|\bProcfs\b}, outside)
    end

    def test_only_the_command_line_prints_or_exits
      (sources(LIB) - sources("#{LIB}/cli")).each do |file|
        assert_empty bare_names(file, :on_ident) & %w[puts print printf pp warn exit exit! abort], file
      end
    end

    def test_the_probe_loads_no_library
      files = Dir.glob("#{ROOT}/probe/{probe.rb,script/iterations.rb,railgauge_probe/**/*.rb}")
      assert_operator files.size, :>, 20
      files.each { |file| refute_includes bare_names(file, :on_ident), "require", file }
    end

    private

    def entries(folder) = Dir.children(folder).map { |name| File.basename(name, ".rb") }.sort

    def sources(path) = Dir.glob("#{path}{.rb,/**/*.rb}")

    # Each as a file and the constant that it must not use.
    def upward_references(folder, layers)
      layers.each_with_index.flat_map do |names, layer|
        names.flat_map do |name|
          others = layers.drop(layer).flatten - [name, "model"]
          forbidden = others.map { |other| Autoload.constant_name(other) }
          sources("#{folder}/#{name}").flat_map { |file| [file].product(foreign_constants(file) & forbidden) }
        end
      end
    end

    # Those that a file names, but for the ones beside it.
    def foreign_constants(file)
      beside = entries(File.dirname(file)).map { |name| Autoload.constant_name(name) }
      own_folder = File.dirname(file).end_with?("/measuring") ? [] : beside
      bare_names(file, :on_const) - own_folder
    end

    # The names of one kind that follow no receiver, namespace or colon.
    def bare_names(file, kind)
      tokens = Ripper.lex(File.read(file, encoding: "UTF-8"))
      tokens.each_cons(2).filter_map do |(_, _, text_before), (_, type, text)|
        text if type == kind && !%w[. &. :: :].include?(text_before)
      end
    end

    def lines_matching(pattern, files)
      files.flat_map do |file|
        lines = File.readlines(file, encoding: "UTF-8", chomp: true)
        lines.grep(pattern).grep_v(/\A\s*#/).map { |line| "#{file}: #{line.strip}" }
      end
    end
  end
end
