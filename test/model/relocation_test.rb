# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RelocationTest < Test
    def test_every_absolute_path_moves
      assert_equal experiment_in("/new/old"), Relocation.new { |path| "/new#{path}" }.call(experiment_in("/old"))
    end

    def test_a_folder_holds_itself_but_not_a_neighbour_with_a_longer_name
      assert Relocation.within?("/srv/app", "/srv/app/")
      assert Relocation.within?("/srv/app/config.ru", "/srv/app")
      refute Relocation.within?("/srv/apple", "/srv/app")
    end

    private

    # URL paths, names and flags are the same in every folder.
    def experiment_in(folder)
      server = ServerSettings.new(command: ["#{folder}/serve", "--quiet"])
      workload = Workload.new(
        name: "shop", root: folder, paths: ["/cart"], scenario: "#{folder}/scenario.rb", server:,
        setup: [["#{folder}/seed", "now"]], reset: [["#{folder}/reset"]], script: "#{folder}/bench.rb",
        arguments: ["#{folder}/input", "-v"], command: ["ruby", "#{folder}/job.rb"]
      )
      build = Build.new(source: "#{folder}/src", patches: ["#{folder}/a.patch"])
      built = Variant.new(
        name: "built", ruby: "#{folder}/ruby", build:, malloc: "#{folder}/malloc.so",
        requires: ["json", "#{folder}/tune.rb"], server:, gemfile: "#{folder}/Gemfile"
      )
      named = Variant.new(name: "named", ruby: "3.4", malloc: "jemalloc")
      Experiment.new(name: "example", workloads: [workload], variants: [built, named])
    end
  end
end
