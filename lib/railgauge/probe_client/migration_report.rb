# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # How far the probe came in giving a variant its own schema. Paths start from the app's root.
    class MigrationReport < Reading
      # Those of the variant's folders of migrations that belong to a database, and so were run.
      attr_reader :folders #: Array[String]
      # By path, why a migration of another revision could not be rolled back.
      attr_reader :stuck #: Hash[String, String]
      # Migrations of other revisions whose version the data has had, and the variant has with other code.
      attr_reader :edited #: Array[String]
    end
  end
end
