# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # The files of one framework whose tests make requests.
      class Suite < Value
        # By framework: what its files are called, and where it keeps the tests of requests.
        NAMES = {"minitest" => "*_test.rb", "rspec" => "*_spec.rb"}.freeze #: Hash[String, String]
        USUAL_FOLDERS = "{test,spec}/{requests,integration,controllers,functional,api}" #: String

        attr_reader :framework #: String
        # Relative to the app.
        attr_reader :files #: Array[String]

        # Those in the paths that the user gave, or else in the usual folders.
        #: (String, Array[String]) -> Array[Suite]
        def self.all_in(root, paths)
          files = paths.empty? ? tests_under(root, USUAL_FOLDERS) : paths.flat_map { |path| named(root, path) }
          if files.empty?
            raise InputError.new("the app has no request, integration or controller tests in test/ or spec/",
              hint: "name their folder with --test-path, or leave out --tests")
          end

          by_framework = files.uniq.group_by { |file| framework_of(file) }
          by_framework.map { |framework, own| new(framework:, files: own) }
        end

        # A path is relative to the app, or else to where the command was typed.
        #: (String, String) -> Array[String]
        def self.named(root, path)
          found = [File.expand_path(path, root), File.expand_path(path)].find { |each| File.exist?(each) }
          raise InputError, "--test-path: there is no #{path} in #{root}" unless found
          raise InputError, "--test-path: #{path} is not inside #{root}" unless "#{found}/".start_with?("#{root}/")

          all = File.file?(found) ? [found] : tests_under(found, ".").map { |file| File.expand_path(file, found) }
          tests = all.select { |file| framework_of(file) }.map { |file| file.delete_prefix("#{root}/") }
          raise InputError, "--test-path: #{path} has no file named #{NAMES.values.join(" or ")}" if tests.empty?

          tests
        end

        #: (String, String) -> Array[String]
        def self.tests_under(base, folders) = Dir.glob("#{folders}/**/{#{NAMES.values.join(",")}}", base:).sort

        #: (String) -> String?
        def self.framework_of(file) = NAMES.keys.find { |name| File.fnmatch?(NAMES.fetch(name), File.basename(file)) }
        private_class_method :named, :tests_under, :framework_of
      end
    end
  end
end
