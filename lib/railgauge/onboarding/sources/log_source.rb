# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes actions and their weights from production's logs.
      class LogSource < Source
        HINT = "give a log, a folder of logs, or a pattern in quotes such as 'log/production.log*'" #: String

        # @rbs @files: Array[Logs::LogFile]
        # @rbs @notify: notify
        # @rbs @problems: Hash[String, String] -- by a file's path
        # @rbs @survey: Logs::Survey?
        # @rbs @report: RouteReport?
        # @rbs @recognition: Logs::Recognition?
        # @rbs @mix: Logs::Mix?
        # @rbs @tried: Array[Draft]

        #: (Array[String], outline: Outline, notify: notify) -> LogSource
        def self.given(names, outline:, notify:)
          new(names.flat_map { |name| paths_for(name) }.uniq { |path| File.realpath(path) }, notify:)
        end

        # A pipe will not do, since a log is read twice.
        #: (String) -> Array[String]
        def self.paths_for(name)
          return [name] if File.file?(name)

          found = Dir.glob(name)
          found = Dir.glob("*", base: name).map { |child| File.join(name, child) } if File.directory?(name)
          paths = found.select { |path| File.file?(path) }
          paths.any? ? paths : raise(InputError.new("--log finds no regular file at #{name}", hint: HINT))
        end
        private_class_method :paths_for

        #: (Array[String], notify: notify) -> void
        def initialize(paths, notify:)
          super()
          @files = paths.map { |path| Logs::LogFile.new(path) }
          @notify = notify
          @problems = @files.to_h { |file| [file.path, Logs::Glance.problem_of(file)] }.compact
          @problems.each_value { |problem| notify.call(problem) }
          @tried = []
        rescue SystemCallError => error
          raise InputError, "--log cannot be read: #{System::Utf8.scrubbed(error.message).sub(/ @ \w+/, "")}"
        end

        # @rbs override
        def study(tryout, report)
          survey = @survey = Logs::Survey.new(@files, notify: @notify).call
          @report = report
          return unless report && survey.requests.any?

          @notify.call("Matching the log's paths with the routes")
          @recognition = Logs::Recognition.by_router(survey.requests, tryout)
        end

        # With nothing usable in the log, the actions stay as they would be without it.
        # @rbs override
        def revise(drafts)
          mix = @mix = @survey&.then { |survey| mix_of(survey.requests, drafts) }
          mix&.drafts&.any? ? mix.drafts : drafts
        end

        # @rbs override
        def review(tried) = @tried = tried

        # @rbs override
        def remarks
          survey = @survey
          mix = @mix
          return ["The log was not used, since the app could not be started yet."] unless survey && mix

          unused = "The log gave no action, so the weights are guesses." if mix.drafts.empty?
          [*@files.map { |file| remark_on(file, survey) }, *account_of(survey, mix).paragraphs, unused].compact
        end

        private

        # Those of a Rack app are named by their paths.
        #: (Array[Logs::Request], Array[Draft]) -> Logs::Mix
        def mix_of(requests, drafts)
          by_name = drafts.to_h { |draft| [draft.name, draft] }
          recognition = @recognition ||= Logs::Recognition.by_fixed_paths(requests, by_name.keys)
          of_routes = @report&.then { |report| Logs::RouteDrafts.new(report, drafts) }
          Logs::Mix.new(Logs::Visit.by_action(requests, recognition)) do |visit|
            of_routes ? of_routes.for(visit) : by_name.fetch(visit.target.path)
          end
        end

        #: (Logs::Survey, Logs::Mix) -> Logs::Account
        def account_of(survey, mix)
          account = Logs::Account.new(survey)
          account.leave_out(:unmatched, nil, @recognition&.requests.to_a.count(&:empty?))
          mix.each_omission(@tried) { |reason, name, count| account.leave_out(reason, name, count) }
          account
        end

        #: (Logs::LogFile, Logs::Survey) -> String?
        def remark_on(file, survey)
          return "#{file.path} is damaged (#{file.damage}), and was read only up to there." if file.damage

          @problems[file.path] if survey.usable_by_path.fetch(file.path).zero?
        end
      end
    end
  end
end
