# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # One variant's place to run a workload: its copy of the files, its gems and its resources.
    class Slot
      LOG_BYTES = 256 * 1024 #: Integer

      attr_reader :workload #: Workload
      attr_accessor :launch #: Rubies::Launch
      attr_reader :files #: InPlace | AppCopy
      attr_reader :folder #: String
      # The commit, if the variant names one.
      attr_reader :revision #: String?
      attr_reader :resources #: Datastores::Resources
      attr_reader :fence #: SlotFence
      attr_accessor :gems #: Gems
      # What the app's config/puma.rb says, where that differs between variants.
      attr_accessor :configured_server #: ServerSettings
      # By table, the count of rows that `rows` has grown it to.
      attr_accessor :grown_rows #: Hash[String, Integer]?
      # More settings for the probe, in the profiled trials to come.
      attr_accessor :recorder_settings #: ProbeClient::ProbeSettings
      # What keeps the replies in the trials to come. Their users then take turns.
      attr_accessor :witness #: Work::Witness?
      # What follows the tasks of a step whose result is to be cached.
      attr_accessor :trail #: Cached::Trail?

      # @rbs @server_by_variables: ServerSettings -- read once, since Railgauge later holds itself to one core

      #: (Workload, Rubies::Launch, files: InPlace | AppCopy, folder: String, ?revision: String?) -> void
      def initialize(workload, launch, files:, folder:, revision: nil)
        @workload = workload
        @launch = launch
        @files = files
        @folder = folder
        @revision = revision
        @gems = Gems.new
        @configured_server = ServerSettings.new
        @server_by_variables = ServerVariables.settings(launch.env)
        @resources = Datastores::Resources.new
        @fence = SlotFence.new(self)
        @recorder_settings = ProbeClient::ProbeSettings.new
        @witness = nil
        @trail = nil
        @grown_rows = nil
      end

      #: () -> Variant
      def variant = launch.variant

      #: () -> String
      def name = variant.name

      # The same for variants whose files come from the same place.
      #: () -> VariantFiles::source
      def source = [revision, variant.patch]

      #: () -> Array[String]
      def patched_paths = Revisions::Patch.of(variant)&.paths.to_a

      # Where its program runs.
      #: () -> String
      def root = files.root

      #: () -> bool
      def copied? = files.is_a?(AppCopy)

      # Whether its programs can change nothing beyond their trial.
      #: () -> bool
      def self_contained? = copied? && workload.allow.empty? && !workload.shared_database && !workload.shared_cache

      # For the steps that change files. A workload that has any is always copied.
      #: () -> AppCopy
      def app_copy
        copy = files
        raise ArgumentError, "#{workload.name} has no copy" unless copy.is_a?(AppCopy)

        copy
      end

      # This variant's copy of a file of the workload.
      #: (String) -> String
      def copy_of(file) = files.counterpart(file, within: workload.root)

      #: () -> String
      def log = File.join(folder, "server.log")

      #: () -> String
      def temporary_folder = File.join(folder, "tmp")

      #: () -> String?
      def database_url = DataProvisioner.url_for(launch)

      # The same for all variants that are given the same database, however their URLs spell it.
      #: () -> Object?
      def data_origin = resources[ProbeClient::CopyRequest::URL_VARIABLE]&.origin || database_url

      # The experiment's own `server` outranks the app's configuration, and that outranks the usual variables.
      #: () -> ServerSettings
      def server
        usual = @server_by_variables.over(ServerSettings.new(threads: workload.usual_threads))
        variant.server.over(workload.server).over(configured_server.over(usual))
      end

      # Puts the files and data back as they were.
      #: () -> void
      def reset
        files.reset
        FileUtils.rm_rf([temporary_folder, log])
        FileUtils.mkdir_p(temporary_folder)
        resources.start_trial
      end

      # Resets, and then runs the workload's own commands for that.
      #: () -> void
      def start_trial
        reset
        run_reset_commands
      end

      #: () -> void
      def run_reset_commands = workload.reset.each { |words| Task.new(self, words, purpose: "reset").run }

      #: () -> void
      def stop_trial = resources.stop_trial

      #: () -> SlotCommands
      def commands = SlotCommands.new(self)

      # What a pilot records of this variant, given what one of its processes has proven.
      #: (Setup) -> Setup
      def setup_from(proven)
        malloc_version = Rubies::MallocVersion.of(proven.malloc, launch)
        proven.with(pid: nil, gems: gems.versions, revision:, rows: grown_rows, malloc_version:)
      end

      # The end of what its latest process wrote, and of the app's own log files, without its secrets.
      #: () -> String
      def log_text
        own_logs = copied? ? Dir.glob("log/*.log", base: root) : [] #: Array[String]
        log_files = [log, *own_logs.map { |path| File.join(root, path) }]
        System::Masking::Known.add(System::Masking::KeyFiles.secrets_in(root))
        System::Masking::Known.scrub(log_files.select { |file| File.file?(file) }.map { |file| end_of(file) }.join)
      end

      #: (ProbeClient::Channel) -> ProbeClient::FailureEvidence
      def failure_evidence(channel)
        ProbeClient::FailureEvidence.new(channel, log: log_text, root:, shown_root: workload.root)
      end

      private

      # The word that is cut in two goes whole, since it may be a secret.
      #: (String) -> String
      def end_of(file)
        offset = [File.size(file) - LOG_BYTES, 0].max
        text = System::Utf8.scrubbed(File.binread(file, LOG_BYTES, offset).to_s)
        offset.zero? ? text : text.sub(/\A\S{1,4096}/, "")
      end
    end
  end
end
