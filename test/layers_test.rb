# frozen_string_literal: true

require "ripper"
require "test_helper"

module Railgauge
  class LayersTest < Test
    LAYERS = [%w[model stats], %w[system], %w[config analysis reports], %w[store rubies traffic probe_client profiles datastores], %w[importers staging], %w[checks], %w[measuring], %w[running onboarding], %w[profile_runs search executors], %w[library], %w[cli]].freeze
    LIB = File.join(ROOT, "lib/railgauge")
    # Reports lay out what analysis found.
    SAME_LAYER = {"reports" => %w[analysis]}.freeze

    def test_every_folder_has_a_layer
      assert_equal LAYERS.flatten.sort, (Dir.children(LIB).map { |name| File.basename(name, ".rb") } - %w[autoload version minitest rspec]).sort
    end

    def test_a_folder_uses_only_lower_layers
      LAYERS.each_with_index do |names, layer|
        names.each do |name|
          forbidden = (LAYERS.drop(layer).flatten - [name, "model", *SAME_LAYER[name]]).map { |other| Autoload.constant_name(other) }
          sources(name).each { |file| assert_empty words(File.read(file, encoding: "UTF-8"), :on_const) & forbidden, file }
        end
      end
    end

    def test_only_the_command_line_prints_or_exits
      (LAYERS.flatten - ["cli"]).flat_map { |name| sources(name) }.each do |file|
        bare = Ripper.lex(File.read(file, encoding: "UTF-8")).each_cons(2).filter_map { |before, token| token[2] if token[1] == :on_ident && before[1] != :on_period }
        assert_empty bare & %w[puts print printf pp warn exit exit! abort], file
      end
    end

    def test_the_probe_loads_no_library
      Dir.glob("#{ROOT}/probe/{probe.rb,script/iterations.rb,railgauge_probe/*.rb}").each do |file|
        refute_includes words(File.read(file, encoding: "UTF-8").gsub(":require", ""), :on_ident), "require", file
      end
    end

    private

    def sources(name) = Dir.glob("#{LIB}/#{name}{.rb,/**/*.rb}")

    def words(source, kind) = Ripper.lex(source).filter_map { |_, type, text| text if type == kind }
  end
end
