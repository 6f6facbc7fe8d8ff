# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ExtensionTest < Test
    def test_its_name_follows_its_sources_and_not_what_a_build_leaves_beside_them
      Traffic::Http::Extension.load
      FileUtils.cp(RailgaugeHttp::SOURCES, scratch)
      %w[siteconf1.rb parser.o Makefile].each { |name| write(name, "") }
      assert_equal RailgaugeHttp::FEATURE, feature_of_copy

      write("http.h", "")
      refute_equal RailgaugeHttp::FEATURE, feature_of_copy
    end

    def test_a_worker_can_be_told_where_it_is
      folder = Traffic::Http::Extension.load_paths.first

      assert_includes $LOADED_FEATURES, File.realpath(Traffic::Http::Extension::LIBRARY, folder)
    end

    private

    def feature_of_copy
      namespace = Module.new
      load("#{scratch}/feature.rb", namespace)
      namespace::RailgaugeHttp::FEATURE
    end
  end
end
