# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # The Gemfile and the lock file of one commit.
      class Bundle < Value
        attr_reader :commit #: String
        # The Gemfile's, from the app's root.
        attr_reader :path #: String
        attr_reader :gemfile #: String
        attr_reader :lock #: String
        attr_reader :lock_file #: LockFile

        #: (String, root: String) -> Bundle
        def self.at(commit, root:)
          Staging::StagedGemfile::NAMES.each do |path|
            gemfile, lock = [path, Rubies::BundleInstaller.lock_of(path)].map do |file|
              System::Git.run(root, "cat-file", "blob", "#{commit}:./#{file}")
            end
            return new(commit:, path:, gemfile:, lock:, lock_file: parse(lock, commit)) if gemfile && lock
          end
          message = "#{Commits.abbreviate(commit)} has no Gemfile with its lock file in #{root}"
          raise InputError.new(message, hint: "commit both, or leave --gems out to search the commits")
        end

        #: (String, String) -> LockFile
        def self.parse(lock, commit)
          lock_file = LockFile.parse(lock)
          (lock_file.gems.empty? || lock.match?(/^<<<<<<< /)) ? refuse_lock(commit) : lock_file
        rescue ArgumentError
          refuse_lock(commit)
        end

        #: (String) -> bot
        def self.refuse_lock(commit)
          message = "the lock file of #{Commits.abbreviate(commit)} is empty, damaged or in conflict"
          raise InputError.new(message, hint: "choose a commit at which `bundle install` works")
        end
        private_class_method :parse, :refuse_lock

        #: () -> String
        def lock_path = Rubies::BundleInstaller.lock_of(path)

        # The patch that gives it these gems as the other has them.
        #: (Array[String], from: Bundle) -> String
        def patch_taking(names, from:)
          return "" if names.empty?

          mixed_gemfile = Gemfile.new(gemfile).taking(names, from: Gemfile.new(from.gemfile))
          mixed_lock = lock_file.taking(names, from: from.lock_file).to_s
          Code::Diff.of_file(path, gemfile, mixed_gemfile, context: 0) +
            Code::Diff.of_file(lock_path, lock, mixed_lock, context: 0)
        end
      end
    end
  end
end
